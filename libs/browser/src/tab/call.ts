/** The part of a call's time that may go on waiting. The rest is for reading the page. */
const WAITING_SHARE = 0.8;

/** One call on a tab. */
export class Call {
  readonly startedAt = performance.now();
  /** Something may have reached the page, so a failure no longer means that nothing happened. */
  isSent = false;

  constructor(
    readonly signal: AbortSignal,
    readonly timeoutMs: number,
  ) {}

  get waitingLeftMs(): number {
    return this.startedAt + this.timeoutMs * WAITING_SHARE - performance.now();
  }
}
