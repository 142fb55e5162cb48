import { receiveMessageOnPort, type MessagePort } from 'node:worker_threads';

/** Functions whose arguments and results can be sent between threads. */
type Calls<Shape> = { [Name in keyof Shape]: (...args: never[]) => unknown };

export interface Request {
  /** Absent if no answer is wanted. */
  id?: number;
  name: string;
  args: unknown[];
}

export interface Answer {
  id: number;
  value?: unknown;
  error?: string;
}

/** One end of a channel between two threads, over which each calls the other's functions. */
export class Peer<Theirs extends Calls<Theirs>> {
  private readonly waiting = new Map<number, (answer: Answer) => void>();
  private lastId = 0;
  private isOpen = true;

  constructor(
    private readonly port: MessagePort,
    private readonly ours: object,
    /** For a caller that blocks, and must be woken. */
    private readonly onAnswered?: () => void,
  ) {
    port.on('message', (message: Request | Answer) => this.receive(message));
    port.once('close', () => (this.isOpen = false));
  }

  call<Name extends keyof Theirs & string>(
    name: Name,
    ...args: Parameters<Theirs[Name]>
  ): Promise<Awaited<ReturnType<Theirs[Name]>>> {
    const id = ++this.lastId;
    return new Promise((resolve, reject) => {
      this.waiting.set(id, ({ value, error }) =>
        error === undefined ? resolve(value as Awaited<ReturnType<Theirs[Name]>>) : reject(new Error(error)),
      );
      this.port.postMessage({ id, name, args } satisfies Request);
    });
  }

  /** Calls without waiting for an answer. */
  tell<Name extends keyof Theirs & string>(name: Name, ...args: Parameters<Theirs[Name]>): void {
    this.port.postMessage({ name, args } satisfies Request);
  }

  /** Handles what has already arrived, and fails the calls that are still open. */
  close(): void {
    // Node 20 crashes if a port that has just closed is asked for a message.
    for (let left; this.isOpen && (left = receiveMessageOnPort(this.port));) {
      this.receive(left.message as Request | Answer);
    }
    this.port.close();
    for (const id of this.waiting.keys()) this.receive({ id, error: 'The command has ended.' });
  }

  private receive(message: Request | Answer): void {
    if ('name' in message) return void this.answer(message);
    this.waiting.get(message.id)?.(message);
    this.waiting.delete(message.id);
  }

  private async answer({ id, name, args }: Request): Promise<void> {
    let outcome: Omit<Answer, 'id'>;
    try {
      outcome = {
        value: await (this.ours as Record<string, (...args: unknown[]) => unknown>)[name]!(...args),
      };
    } catch (error) {
      outcome = { error: (error as Error).message };
    }
    if (id === undefined) return;
    this.port.postMessage({ id, ...outcome } satisfies Answer);
    this.onAnswered?.();
  }
}
