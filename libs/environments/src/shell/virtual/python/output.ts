import type { ExecResult } from 'just-bash';
import type { StreamName } from '../../sandbox';
import { asStdout } from '../bytes';
import type { HostLink } from '../host-link';
import { MAX_TEXT_BYTES, tooLarge } from '../task';
import type { ShellCalls } from './calls';

/** Where one run of Python prints to. */
interface Output {
  print: ShellCalls['print'];
  result(exitCode: number): ExecResult | Promise<ExecResult>;
}

/** Output that is bound for the screen. What is printed while the host is busy goes to it in one piece. */
export class ScreenOutput implements Output {
  private readonly waiting: { stream: StreamName; chunks: Uint8Array[] }[] = [];
  private sending?: Promise<void>;

  constructor(private readonly host: HostLink) {}

  readonly print: Output['print'] = (stream, bytes) => {
    const last = this.waiting.at(-1);
    if (last?.stream === stream) last.chunks.push(bytes);
    else this.waiting.push({ stream, chunks: [bytes] });
    return (this.sending ??= this.send());
  };

  async result(exitCode: number): Promise<ExecResult> {
    await this.sending;
    return { stdout: '', stderr: '', exitCode };
  }

  private async send(): Promise<void> {
    for (let next; (next = this.waiting.shift());) {
      await this.host.printInStep(next.stream, new Uint8Array(Buffer.concat(next.chunks)));
    }
    this.sending = undefined;
  }
}

/** Output that is bound for a pipe or a file. */
export class HeldOutput implements Output {
  private readonly chunks = { stdout: [] as Uint8Array[], stderr: [] as Uint8Array[] };
  private size = 0;

  readonly print: Output['print'] = (stream, bytes) => {
    if ((this.size += bytes.length) > MAX_TEXT_BYTES) return Promise.reject(new Error('EPIPE'));
    this.chunks[stream].push(bytes);
    return Promise.resolve();
  };

  result(exitCode: number): ExecResult {
    if (this.size > MAX_TEXT_BYTES) throw tooLarge('Its output');
    const { stdout, stderr } = this.chunks;
    return { ...asStdout(Buffer.concat(stdout)), stderr: Buffer.concat(stderr).toString(), exitCode };
  }
}
