import { createInterface, type Interface, type Key } from 'node:readline';
import { PassThrough } from 'node:stream';
import { complete, type KnownCommand } from './complete';
import { Draft } from './draft';
import { History, HISTORY_SIZE } from './history';

const MARK_PASTES = { on: '\x1b[?2004h', off: '\x1b[?2004l' };

interface Entry {
  command: string;
  /** Its echo was lost in an earlier command's output, so it is shown again when its turn comes. */
  isTypedAhead: boolean;
}

/** The line editor. It yields whole commands, also those typed while an earlier one was running. */
export class Prompt {
  /** Set while a command runs, to take Ctrl-C. */
  onInterrupt?: () => void;
  private readonly editor: Interface;
  private readonly history = new History();
  private readonly draft = new Draft();
  private readonly commands = new PassThrough({ objectMode: true });
  private pasting = false;

  constructor(
    private readonly label: string,
    known: () => readonly KnownCommand[],
  ) {
    this.editor = createInterface({
      input: process.stdin,
      output: process.stdout,
      history: this.history.load(),
      historySize: HISTORY_SIZE,
      completer: (line: string) => complete(known(), line),
    });
    this.editor.on('line', (line) => this.take(line));
    this.editor.on('SIGINT', () => this.interrupt());
    this.editor.on('close', () => this.commands.end());
    process.stdin.on('keypress', (_text, { name }: Key) => {
      if (name === 'paste-start' || name === 'paste-end') this.pasting = name === 'paste-start';
    });
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<string> {
    process.stdout.write(MARK_PASTES.on);
    try {
      this.show();
      for await (const { command, isTypedAhead } of this.commands as AsyncIterable<Entry>) {
        if (isTypedAhead) process.stdout.write(`${command}\n`);
        yield command;
        this.show();
      }
      process.stdout.write('\n');
    } finally {
      process.stdout.write(MARK_PASTES.off);
      this.editor.close();
    }
  }

  private take(line: string): void {
    this.history.add(line);
    if (this.pasting) this.draft.hold(line);
    const command = this.pasting ? undefined : this.draft.add(line);
    if (command?.trim()) this.commands.write({ command, isTypedAhead: Boolean(this.onInterrupt) });
    else if (!this.onInterrupt) this.show();
  }

  private interrupt(): void {
    const wasBlank = this.draft.isEmpty && this.editor.line === '';
    this.draft.take();
    if (this.onInterrupt) {
      // What was typed ahead counted on this command, so it is dropped too.
      while (this.commands.read() !== null);
      return this.onInterrupt();
    }
    this.editor.write(null, { ctrl: true, name: 'e' });
    this.editor.write(null, { ctrl: true, name: 'u' });
    process.stdout.write(wasBlank ? '\nType exit, or press Ctrl-D, to leave.\n' : '^C\n');
    this.show();
  }

  private show(): void {
    if (this.commands.writableEnded) return;
    this.editor.setPrompt(this.draft.isEmpty ? `${this.label}> ` : '... ');
    this.editor.prompt(true);
  }
}
