import type { Settings } from '@world/config';
import { MB, protectedPaths } from '@world/workspace';
import { join, relative } from 'node:path';
import { MessageChannel, receiveMessageOnPort } from 'node:worker_threads';
import { Piscina } from 'piscina';
import { SPARE_SANDBOXES, type Execution, type Exit, type Sandbox, type Streams } from '../sandbox';
import type { OutputMessage, Task } from './virtual.thread';

const IDLE_THREAD_MS = 30_000;
/** As a process that the kernel ended for its memory. */
const OUT_OF_MEMORY_CODE = 137;

/** Bash simulated by just-bash, in threads, so that a command can be killed and never holds up the event loop. */
export class VirtualSandbox implements Sandbox {
  readonly description =
    'virtual. A simulated bash with the usual file and text tools (grep, sed, awk, jq, find, tar). ' +
    'No real programs (git, python, node) and no symbolic links.';
  private threads?: Piscina<Task, Exit>;

  constructor(private readonly settings: Settings) {}

  async run(execution: Execution, { onOutput }: Streams, signal: AbortSignal): Promise<Exit | undefined> {
    const { port1: receiver, port2: port } = new MessageChannel();
    const deliver = ({ stream, bytes, wantsReceipt }: OutputMessage) => {
      if (wantsReceipt) receiver.postMessage('received');
      onOutput(stream, Buffer.from(bytes.buffer));
    };
    receiver.on('message', deliver);
    try {
      const task = { ...execution, ...this.rulesFor(execution), port };
      return await this.pool().run(task, { signal, transferList: [port] });
    } catch (error) {
      if (signal.aborted) return undefined;
      if ((error as NodeJS.ErrnoException).code !== 'ERR_WORKER_OUT_OF_MEMORY') throw error;
      onOutput('stderr', Buffer.from('bash: out of memory\n'));
      return { code: OUT_OF_MEMORY_CODE };
    } finally {
      for (let left; (left = receiveMessageOnPort(receiver));) deliver(left.message as OutputMessage);
      receiver.close();
    }
  }

  async close(): Promise<void> {
    await this.threads?.destroy();
  }

  private rulesFor({ workspace: { path, isBorrowed } }: Execution) {
    const { network, memoryMb, fileMb } = this.settings.shell;
    const hidden = isBorrowed
      ? protectedPaths(path, this.settings).map((entry) => relative(path, entry))
      : [];
    return { hidden, hasNetwork: network === 'on', memoryBytes: memoryMb * MB, scratchBytes: fileMb * MB };
  }

  private pool(): Piscina<Task, Exit> {
    const { concurrency, memoryMb } = this.settings.shell;
    return (this.threads ??= new Piscina({
      filename: join(__dirname, 'virtual.thread.js'),
      minThreads: 0,
      maxThreads: concurrency + SPARE_SANDBOXES,
      idleTimeout: IDLE_THREAD_MS,
      env: {},
      resourceLimits: { maxOldGenerationSizeMb: memoryMb },
    }));
  }
}
