import { within } from '@world/jobs';

interface Options<T> {
  load: (previous: T) => Promise<T>;
  maxAgeMs: number;
  /** How long readers wait for a load before they make do with the old value. */
  patienceMs: number;
}

/** A value from the database that is loaded again when it is read and old. In an outage, the last one stands. */
export class Refreshed<T> {
  private askedAt = 0;
  private loads = 0;
  private newestLoad = 0;
  private loading?: Promise<unknown>;

  constructor(
    public latest: T,
    private readonly options: Options<T>,
  ) {}

  async get(): Promise<T> {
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
  async reload(): Promise<T> {
    const load = ++this.loads;
    const value = await this.options.load(this.latest);
    if (load > this.newestLoad) [this.latest, this.newestLoad] = [value, load];
    return this.latest;
  }
}
