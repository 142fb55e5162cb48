import { AsyncResource } from 'node:async_hooks';
import { within } from './deadline';

interface Options<Value> {
  load: (previous: Value) => Promise<Value>;
  maxAgeMs: number;
  /** How long readers wait for a load before they make do with the old value. */
  patienceMs: number;
}

/** A shared value that is loaded again when it is read after `maxAgeMs`. In an outage, readers get the last value. */
export class Refreshed<Value> {
  private readonly load: Options<Value>['load'];
  private askedAt = 0;
  private loads = 0;
  private newestLoad = 0;
  private loading?: Promise<unknown>;

  constructor(
    public latest: Value,
    private readonly options: Options<Value>,
  ) {
    // A load serves every reader, so it does not run in the async context of one.
    this.load = AsyncResource.bind(options.load);
  }

  async get(): Promise<Value> {
    if (!this.loading && Date.now() - this.askedAt > this.options.maxAgeMs) {
      this.loading = within(this.options.patienceMs, this.reload())
        .catch(() => {})
        .finally(() => {
          this.loading = undefined;
          this.askedAt = Date.now();
        });
    }
    if (this.loading) await this.loading;
    return this.latest;
  }

  /** Loads it now, and rejects if that fails. */
  async reload(): Promise<Value> {
    const load = ++this.loads;
    const value = await this.load(this.latest);
    if (load > this.newestLoad) [this.latest, this.newestLoad] = [value, load];
    return this.latest;
  }
}
