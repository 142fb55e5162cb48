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
  private readonly requests = new Map<number, { stopper: AbortController; done: Promise<unknown> }>();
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

  runProgram(requestId: number, call: Pick<ProgramCall, 'argv' | 'cwd'>): Promise<ProgramExit> {
    return this.start(requestId, async (signal) => {
      const stdin = () => this.stdinOf(requestId);
      const { exitCode, stdout, stderr } = await this.streams.runProgram({ ...call, stdin, signal });
      return { exitCode, stderr, stdout: await readAll(stdout, 'Its output', signal) };
    });
  }

  fetch(requestId: number, request: FetchRequest): Promise<FetchResult> {
    return this.start(requestId, (signal) => this.fetcher(request, signal));
  }

  cancel(requestId: number): void {
    this.requests.get(requestId)?.stopper.abort();
  }

  /** Passes on the last output, and ends what the command had started. */
  async close(): Promise<void> {
    this.isClosed = true;
    const requests = [...this.requests.values()];
    for (const { stopper } of requests) stopper.abort();
    this.thread.close();
    await Promise.allSettled(requests.map(({ done }) => done));
  }

  private async *stdinOf(requestId: number): AsyncIterable<Uint8Array> {
    if (this.isClosed) throw new Error('The command has ended.');
    const bytes = await this.thread.call('stdinOf', requestId);
    if (bytes.length > 0) yield bytes;
  }

  private start<Value>(requestId: number, work: (signal: AbortSignal) => Promise<Value>): Promise<Value> {
    if (this.isClosed) throw new Error('The command has ended.');
    const stopper = new AbortController();
    const done = work(stopper.signal).finally(() => this.requests.delete(requestId));
    this.requests.set(requestId, { stopper, done });
    return done;
  }
}
