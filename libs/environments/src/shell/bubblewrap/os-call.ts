import { Logger } from '@nestjs/common';
import { type Bytes, CommandError, type ProgramResult } from '@world/sdk';
import type { Socket } from 'node:net';
import type { Streams } from '../sandbox';
import { type Channel, send } from './channel';
import { Fields, type Held } from './os-fields';

/** Up to here, bash passes output on faster than it can start `cat`. */
const MAX_INLINE_BYTES = 16_384;
/** Bash cannot hold the first in a variable, and marks its own quoting with the others. */
const UNSAFE_BYTES = [0, 1, 127];
const NOTHING = Buffer.alloc(0);

const fitsInline = (bytes: Buffer) =>
  bytes.length <= MAX_INLINE_BYTES && !UNSAFE_BYTES.some((byte) => bytes.includes(byte));

/** The worker's side of one OS command of a script. `os-client.ts` has the other side, and the protocol. */
export class OsCall {
  private readonly gone = new AbortController();
  private readonly closed: Promise<void>;
  private readonly fields: Fields;
  private readonly pipes: Socket[];
  private isAnswered = false;
  private input?: AsyncGenerator<Uint8Array>;

  private constructor(
    private readonly channel: Channel,
    private readonly ticket: string,
    private readonly down: Socket,
    up: Socket,
    held: Held,
  ) {
    this.pipes = [down];
    this.fields = new Fields(up, held);
    this.closed = new Promise((resolve) =>
      up.on('close', () => {
        if (!this.isAnswered) this.gone.abort(new CommandError('The program that asked for this has ended.'));
        for (const pipe of this.pipes) pipe.destroy();
        resolve();
      }),
    );
  }

  static async open(channel: Channel, ticket: string, held: Held): Promise<OsCall> {
    const down = await channel.writer(`${ticket}.down`);
    return new OsCall(channel, ticket, down, await channel.reader(`${ticket}.up`), held);
  }

  /** Resolves when both the command and its caller have ended. */
  async serve(runProgram: Streams['runProgram']): Promise<void> {
    const { exitCode, stdout, stderr } = await this.run(runProgram).catch((error: unknown) => ({
      exitCode: 1,
      stdout: NOTHING,
      stderr: `${this.explain(error)}\n`,
    }));
    this.isAnswered = true;
    const errors = Buffer.from(stderr.replaceAll('\0', ''));
    const header = Buffer.from(`exit ${exitCode} ${stdout.length} ${errors.length}\n`);
    void send(this.down, Buffer.concat([header, stdout, errors]));
    await this.closed;
    this.fields.release();
  }

  private async run(
    runProgram: Streams['runProgram'],
  ): Promise<Omit<ProgramResult, 'stdout'> & { stdout: Buffer }> {
    const [count, cwd] = await this.fields.take(2);
    if (!/^\d+$/.test(count!)) throw new CommandError('That is not a call of a World Interface command.');
    const argv = await this.fields.take(Number(count));
    const stdin = () => (this.input ??= this.readInput());
    const result = await runProgram({ argv, cwd: cwd || undefined, stdin, signal: this.gone.signal }).finally(
      // The caller reads no answer while it is still copying its input.
      () => void this.input?.return(undefined).catch(() => undefined),
    );
    return { ...result, stdout: await this.deliver(result.stdout) };
  }

  private async *readInput(): AsyncGenerator<Uint8Array> {
    const pipe = this.keep(await this.channel.reader(`${this.ticket}.in`));
    const status = this.fields.take(1).catch(() => []);
    void send(this.down, 'stdin\n');
    yield* pipe as AsyncIterable<Buffer>;
    // A copy that was killed also ends the pipe.
    if ((await status)[0] !== '0') throw new CommandError('The input could not be read to its end.');
  }

  /** Gives back output that can go with the exit code, and streams any other. */
  private async deliver(stdout: Bytes): Promise<Buffer> {
    let start = NOTHING;
    let pipe: Socket | undefined;
    try {
      for await (let chunk of stdout) {
        if (!pipe) {
          start = Buffer.concat([start, chunk]);
          if (fitsInline(start)) continue;
          [pipe, chunk, start] = [await this.openOutput(), start, NOTHING];
        }
        if (!(await send(pipe, chunk))) break;
      }
      return start;
    } finally {
      pipe?.destroy();
    }
  }

  private async openOutput(): Promise<Socket> {
    const pipe = this.keep(await this.channel.writer(`${this.ticket}.out`));
    void send(this.down, 'stdout\n');
    // What is in a pipe is lost if it is closed before the caller has opened it.
    await this.fields.take(1);
    return pipe;
  }

  private keep(pipe: Socket): Socket {
    this.pipes.push(pipe);
    return this.gone.signal.aborted ? pipe.destroy() : pipe;
  }

  /** The text of an unexpected error may hold what the sandbox must not see. */
  private explain(error: unknown): string {
    if (error instanceof CommandError) return error.message;
    if (!this.gone.signal.aborted) {
      new Logger('Shell').error(`A command that a script started failed: ${String(error)}`);
    }
    return "The command failed inside the OS. The worker's log has the cause.";
  }
}
