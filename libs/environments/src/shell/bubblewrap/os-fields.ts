import { MB } from '@world/common';
import { CommandError } from '@world/sdk';
import type { Readable } from 'node:stream';

const MAX_CALL_MB = 1;
const MAX_SANDBOX_MB = 16;
/** Each field is charged this much on top of its length, so that empty words count towards the limits. */
const BYTES_PER_FIELD = 16;

/** The bytes of arguments that the worker holds for one sandbox. */
export interface Held {
  bytes: number;
}

/** Reads the fields that a caller sends, each of which ends in NUL. Past a limit, it keeps no more. */
export class Fields {
  private readonly ready: string[] = [];
  private partial: Buffer[] = [];
  private bytes = 0;
  private failure?: Error;
  private wake?: () => void;
  private turn: Promise<unknown> = Promise.resolve();

  constructor(
    up: Readable,
    private readonly held: Held,
  ) {
    up.on('data', (chunk: Buffer) => {
      if (!this.failure) this.add(chunk);
      this.wake?.();
    });
    up.on('close', () => {
      this.failure ??= new CommandError('The program has ended.');
      this.wake?.();
    });
  }

  /** Those who ask are served in order. */
  take(count: number): Promise<string[]> {
    const taken = this.turn.then(async () => {
      while (this.ready.length < count && !this.failure) {
        await new Promise<void>((wake) => (this.wake = wake));
      }
      if (this.failure) throw this.failure;
      return this.ready.splice(0, count);
    });
    this.turn = taken.catch(() => undefined);
    return taken;
  }

  release(): void {
    this.failure ??= new CommandError('The command has ended.');
    this.held.bytes -= this.bytes;
  }

  private add(chunk: Buffer): void {
    this.charge(chunk.length);
    let start = 0;
    for (let end; !this.failure && (end = chunk.indexOf(0, start)) >= 0; start = end + 1) {
      this.ready.push(Buffer.concat([...this.partial, chunk.subarray(start, end)]).toString());
      this.partial = [];
      this.charge(BYTES_PER_FIELD);
    }
    if (start < chunk.length) this.partial.push(chunk.subarray(start));
    // Each write is charged too, so that a flood of tiny ones reaches the limits.
    this.charge(BYTES_PER_FIELD);
  }

  private charge(bytes: number): void {
    this.bytes += bytes;
    this.held.bytes += bytes;
    if (this.bytes > MAX_CALL_MB * MB) this.refuse(`a World Interface command are over ${MAX_CALL_MB} MB`);
    if (this.held.bytes > MAX_SANDBOX_MB * MB) {
      this.refuse(`the running World Interface commands are over ${MAX_SANDBOX_MB} MB`);
    }
  }

  private refuse(excess: string): void {
    this.failure ??= new CommandError(`The arguments of ${excess}. Pipe long text into the command.`);
  }
}
