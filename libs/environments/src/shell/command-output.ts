import { MB } from '@world/common';
import { aside, type Bytes, type OsContext, outside } from '@world/sdk';
import { Transcript } from './output/transcript';
import type { OutputListener } from './sandbox';

/** What a script may pass to the script that started it. It is held in memory. */
const MOST_PIPED_MB = 64;

/** Where a command's output goes: to the screen as it comes, or whole to the script that started it. */
export class CommandOutput {
  /** What a piped command printed to stderr. */
  errors = '';
  /** The screen leaves some of it out. */
  isAbridged = false;
  private readonly transcript: Transcript;
  private readonly stdout?: Buffer[];
  private readonly limitMb: number;
  private size = 0;

  constructor(
    context: OsContext,
    fileMb: number,
    private readonly stopper: AbortController,
  ) {
    this.limitMb = Math.min(fileMb, MOST_PIPED_MB);
    if (context.piped) {
      const keep = (text: string) => void (this.errors += text);
      this.stdout = [];
      this.transcript = new Transcript({
        output: keep,
        layout: () => {},
        note: (text) => keep(`[${text}]\n`),
      });
      return;
    }
    this.transcript = new Transcript({
      output: (text) => context.write(outside('shell', text)),
      layout: (text) => context.write({ ...aside(text), outside: 'shell' }),
      note: (text) => {
        this.isAbridged = true;
        context.write(aside(`[${text}]\n`));
      },
    });
    context.showProgress(() => outside('shell', this.transcript.rest()));
  }

  /** Nothing if there was too much of it, so that no reader takes a part for the whole. */
  get bytes(): Bytes | undefined {
    return this.isCut ? undefined : this.stdout;
  }

  readonly add: OutputListener = (stream, bytes) => {
    if (!this.stdout || stream === 'stderr') return this.transcript.add(stream, bytes);
    this.size += bytes.length;
    if (!this.isCut) this.stdout.push(bytes);
    else {
      this.stopper.abort(
        `Stopped, since a script may pass on ${this.limitMb} MB of output. Write it to a file.`,
      );
    }
  };

  get isCut(): boolean {
    return this.size > this.limitMb * MB;
  }

  end(): void {
    this.transcript.end();
    this.errors = this.errors.trimEnd();
  }
}
