/** Things that commands which run at the same time have in common. Each lasts while a command uses it. */
export class Shared<Thing> {
  private readonly entries = new Map<string, { thing: Promise<Thing>; users: number }>();

  constructor(private readonly close: (thing: Thing) => void | Promise<void>) {}

  /** Only the first user's `open` is called. Call `leave` afterwards, even if this fails. */
  join(name: string, open: () => Promise<Thing>): Promise<Thing> {
    const entry = this.entries.get(name) ?? { thing: open(), users: 0 };
    this.entries.set(name, entry);
    entry.users++;
    return entry.thing;
  }

  async leave(name: string): Promise<void> {
    const entry = this.entries.get(name)!;
    if (--entry.users > 0) return;
    this.entries.delete(name);
    await entry.thing.then(this.close, () => {});
  }
}
