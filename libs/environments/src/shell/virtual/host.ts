import type { ProgramCall } from '@world/sdk';
import type { MessagePort } from 'node:worker_threads';
import type { StreamName, Streams } from '../sandbox';
import { Peer } from './peer';
import { readAll } from './read-all';
import type { FetchRequest, FetchResult, HostCalls, ProgramExit, ThreadCalls } from './task';

type Fetcher = (request: FetchRequest, signal: AbortSignal) => Promise<FetchResult>;

/** The main thread's side of one command. */
export class Host implements HostCalls {
  private readonly thread: Peer<ThreadCalls>;
  private readonly errands = new Map<number, { stopper: AbortController; done: Promise<unknown> }>();
  private isClosed = false;

  constructor(
    port: MessagePort,
    private readonly streams: Streams,
    private readonly fetcher: Fetcher,
  ) {
    this.thread = new Peer(port, this);
  }

  print(stream: StreamName, bytes: Uint8Array): void {
    this.streams.onOutput(stream, Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length));
  }

  runProgram(errand: number, call: Pick<ProgramCall, 'argv' | 'cwd'>): Promise<ProgramExit> {
    return this.start(errand, async (signal) => {
      const stdin = () => this.stdinOf(errand);
      const { exitCode, stdout, stderr } = await this.streams.runProgram({ ...call, stdin, signal });
      return { exitCode, stderr, stdout: await readAll(stdout, 'Its output', signal) };
    });
  }

  fetch(errand: number, request: FetchRequest): Promise<FetchResult> {
    return this.start(errand, (signal) => this.fetcher(request, signal));
  }

  cancel(errand: number): void {
    this.errands.get(errand)?.stopper.abort();
  }

  /** Passes on the last output, and ends what the command had started. */
  async close(): Promise<void> {
    this.isClosed = true;
    const errands = [...this.errands.values()];
    for (const { stopper } of errands) stopper.abort();
    this.thread.close();
    await Promise.allSettled(errands.map(({ done }) => done));
  }

  private async *stdinOf(errand: number): AsyncIterable<Uint8Array> {
    if (this.isClosed) throw new Error('The command has ended.');
    const bytes = await this.thread.call('stdinOf', errand);
    if (bytes.length > 0) yield bytes;
  }

  private start<Value>(errand: number, work: (signal: AbortSignal) => Promise<Value>): Promise<Value> {
    if (this.isClosed) throw new Error('The command has ended.');
    const stopper = new AbortController();
    const done = work(stopper.signal).finally(() => this.errands.delete(errand));
    this.errands.set(errand, { stopper, done });
    return done;
  }
}
