import { MB } from '@world/common';
import type { Settings } from '@world/config';
import { protectedPaths } from '@world/workspace';
import { once } from 'node:events';
import { join, relative } from 'node:path';
import { MessageChannel } from 'node:worker_threads';
import { Piscina } from 'piscina';
import { type Execution, type Exit, type Sandbox, type Streams } from '../sandbox';
import { Host } from './host';
import { listedFetch } from './listed-fetch';
import { readAll } from './read-all';
import type { Task } from './task';

const IDLE_THREAD_MS = 30_000;
/** As a process that the kernel ended for its memory. */
const OUT_OF_MEMORY_CODE = 137;

/** Bash simulated by just-bash, in threads, so that a command can be killed and never holds up the event loop. */
export class VirtualSandbox implements Sandbox {
  readonly description =
    'virtual. A simulated bash with the usual file and text tools (grep, sed, awk, jq, find, tar), and python3 with most of its ' +
    'standard library, but no pip, subprocess, threads, sqlite3 module or network. ' +
    'No other programs (git, node) and no symbolic links.';
  private threads?: Piscina<Task, Exit>;

  constructor(private readonly settings: Settings) {}

  async run(execution: Execution, streams: Streams, signal: AbortSignal): Promise<Exit | undefined> {
    const fail = (code: number, message: string) => {
      streams.onOutput('stderr', Buffer.from(`bash: ${message}\n`));
      return { code };
    };
    let stdin: Uint8Array | undefined;
    try {
      stdin = streams.stdin && (await readAll(streams.stdin, 'The input', signal));
    } catch (error) {
      return signal.aborted ? undefined : fail(1, (error as Error).message);
    }
    try {
      return await this.runInThread({ ...execution, ...this.rulesFor(execution), stdin }, streams, signal);
    } catch (error) {
      if (signal.aborted) return undefined;
      if ((error as NodeJS.ErrnoException).code !== 'ERR_WORKER_OUT_OF_MEMORY') throw error;
      return fail(OUT_OF_MEMORY_CODE, 'out of memory');
    }
  }

  async close(): Promise<void> {
    await this.threads?.destroy();
  }

  private async runInThread(task: Omit<Task, 'port'>, streams: Streams, signal: AbortSignal): Promise<Exit> {
    const { port1, port2: port } = new MessageChannel();
    const host = new Host(port1, streams, (request, signal) => {
      const { onOutput } = streams;
      return listedFetch(request, {
        settings: this.settings,
        account: task.workspace.path,
        onOutput,
        signal,
      });
    });
    const closed = once(port1, 'close');
    try {
      // The task names the file, so it gets the error if that fails to load.
      const filename = join(__dirname, 'virtual.thread.js');
      return await this.pool().run({ ...task, port }, { filename, signal, transferList: [port] });
    } catch (error) {
      // The pool does not wait for a thread that it kills. The port closes with it, or here if no thread ever got it.
      port.close();
      await closed;
      throw error;
    } finally {
      await host.close();
    }
  }

  private rulesFor({ workspace: { path, isBorrowed } }: Execution) {
    const { network, allowHosts, memoryMb, fileMb } = this.settings.shell;
    const hidden = isBorrowed
      ? protectedPaths(path, this.settings).map((entry) => relative(path, entry))
      : [];
    const limited = allowHosts.length > 0 ? 'listed hosts' : 'nothing';
    const reach: Task['reach'] = network === 'on' ? 'anything' : limited;
    return { hidden, reach, memoryBytes: memoryMb * MB, scratchBytes: fileMb * MB };
  }

  private pool(): Piscina<Task, Exit> {
    return (this.threads ??= new Piscina({
      minThreads: 0,
      // The caller limits how many commands run. One that waited here might be holding up the script that started it.
      maxThreads: Number.MAX_SAFE_INTEGER,
      idleTimeout: IDLE_THREAD_MS,
      env: {},
      resourceLimits: { maxOldGenerationSizeMb: this.settings.shell.memoryMb },
    }));
  }
}
