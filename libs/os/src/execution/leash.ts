/** How long a command that was told to stop may take to give its own account of it. */
const GRACE_MS = 1500;

/** Stops a command at its time limit, or when its job is cancelled, whether or not it listens. */
export class Leash {
  /** Why it was stopped, as a sentence. */
  reason?: string;
  readonly deadline: number;
  private controller?: AbortController;

  constructor(
    private readonly seconds: number,
    private readonly cancellation?: AbortSignal,
  ) {
    this.deadline = Date.now() + seconds * 1000;
  }

  /** Made on demand: a signal costs more than most quick commands do. */
  get signal(): AbortSignal {
    return (this.controller ??= new AbortController()).signal;
  }

  /** Settles as the work does, or rejects soon after it was stopped. */
  hold<T>(work: Promise<T>): Promise<T> {
    let timer: NodeJS.Timeout;
    let onCancel: () => void;
    return new Promise<T>((resolve, reject) => {
      const stop = (reason: string, name: 'TimeoutError' | 'AbortError') => {
        const error = new DOMException((this.reason ??= reason), name);
        (this.controller ??= new AbortController()).abort(error);
        clearTimeout(timer);
        timer = setTimeout(reject, GRACE_MS, error);
      };
      timer = setTimeout(
        stop,
        this.deadline - Date.now(),
        `It timed out after ${this.seconds} s.`,
        'TimeoutError',
      );
      onCancel = () => stop('It was cancelled.', 'AbortError');
      this.cancellation?.addEventListener('abort', onCancel);
      work.then(resolve, reject);
    }).finally(() => {
      clearTimeout(timer);
      this.cancellation?.removeEventListener('abort', onCancel);
    });
  }
}
