/** Runs the tasks of one key one after another, in order of arrival. */
export class KeyedLock {
  private readonly lasts = new Map<string, Promise<unknown>>();

  run<Value>(key: string, task: () => Promise<Value>): Promise<Value> {
    const result = (this.lasts.get(key) ?? Promise.resolve()).then(task);
    const forget = () => void (this.lasts.get(key) === last && this.lasts.delete(key));
    const last: Promise<void> = result.then(forget, forget);
    this.lasts.set(key, last);
    return result;
  }
}
