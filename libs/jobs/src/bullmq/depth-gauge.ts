/** How many jobs may be added on trust before Redis is asked again. */
const JOBS_PER_READING = 100;
const TRUST_MS = 1000;

/** Holds a queue to its depth without asking Redis for every job. Several gateways may overshoot it a little. */
export class DepthGauge {
  private room = 0;
  private readAt = 0;
  private reading?: Promise<boolean>;
  private reserved = 0;

  constructor(
    private readonly maxDepth: number,
    private readonly readDepth: () => Promise<number>,
  ) {}

  /** Takes a place in the queue, if there is one. Call `release` once the job has been added, or has failed to be. */
  async reserve(): Promise<boolean> {
    if (Date.now() - this.readAt > TRUST_MS) this.room = 0;
    while (this.room <= 0) {
      if (!(await (this.reading ??= this.read().finally(() => (this.reading = undefined))))) return false;
    }
    this.room--;
    this.reserved++;
    return true;
  }

  release(): void {
    this.reserved--;
  }

  /** False if the queue is full. A job on its way may count twice, so it can call for another reading but refuses nobody. */
  private async read(): Promise<boolean> {
    const onTheirWay = this.reserved;
    const depth = await this.readDepth();
    const free = this.maxDepth - depth - onTheirWay;
    this.room = Math.min(free, Math.max(JOBS_PER_READING, Math.floor(free / 4)));
    this.readAt = Date.now();
    return depth < this.maxDepth;
  }
}
