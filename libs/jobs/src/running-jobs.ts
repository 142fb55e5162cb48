/** The reason with which a job's signal aborts when its worker will not wait for it. */
export const SHUTTING_DOWN = new Error('Its worker shut down.');

/** The jobs that this process is running, and the means to stop them. */
export class RunningJobs {
  private readonly jobs = new Set<{ id: string; controller: AbortController; isLong?: boolean }>();
  private isDraining = false;

  get size(): number {
    return this.jobs.size;
  }

  /** `markLong` says that a drain need not wait for it. */
  add(id: string): { controller: AbortController; markLong: () => void; remove: () => void } {
    const job = { id, controller: new AbortController(), isLong: false };
    this.jobs.add(job);
    const markLong = () => {
      job.isLong = true;
      if (this.isDraining) job.controller.abort(SHUTTING_DOWN);
    };
    return { controller: job.controller, markLong, remove: () => void this.jobs.delete(job) };
  }

  cancel(id: string): void {
    for (const job of this.jobs) if (job.id === id) job.controller.abort();
  }

  cancelAll(): void {
    for (const { controller } of this.jobs) controller.abort();
  }

  drain(): void {
    this.isDraining = true;
    for (const { controller, isLong } of this.jobs) if (isLong) controller.abort(SHUTTING_DOWN);
  }
}
