import type { BrowserContext, Dialog } from 'playwright-core';
import { REPORT, scripts } from '../scripts';
import type { Events } from './events';
import type { Pages } from './pages';

/** This many in a row come from a script that would never stop. */
const MAX_DISMISSED = 20;
const MAX_QUOTED = 5;

export interface OpenDialog {
  kind: 'confirm' | 'prompt';
  message: string;
  /** What a prompt is answered with. */
  text: string;
}

/** Dismisses alerts, and keeps a confirm or a prompt open for the agent to answer. */
export class Dialogs {
  private held?: { dialog: Dialog; open: OpenDialog };
  private opening = new AbortController();
  private dismissed = 0;
  private isLeaving = false;

  constructor(
    private readonly pages: Pages,
    private readonly events: Events,
  ) {}

  get open(): OpenDialog | undefined {
    return this.held?.open;
  }

  /** Aborted while one is open, when the page answers nothing. */
  get opened(): AbortSignal {
    return this.opening.signal;
  }

  async install(context: BrowserContext): Promise<void> {
    context.on('dialog', (dialog) => this.onDialog(dialog));
    // It also closes when its page navigates or closes.
    context.on('dialogclosed', (dialog) => dialog === this.held?.dialog && this.release());
    await context.addInitScript(scripts.watchDialogs, { report: REPORT, limit: MAX_DISMISSED });
  }

  onDismissed(kind: string, message: string): void {
    const name = kind === 'confirm' || kind === 'prompt' ? `A ${kind} dialog` : 'An alert';
    if (++this.dismissed <= MAX_QUOTED) this.events.add(`${name} was dismissed: "${message}"`);
    if (this.dismissed === MAX_DISMISSED) {
      this.events.add('The page opened dialogs without end, and was stopped.');
    }
  }

  /** Only dialogs that come in one run count as endless. */
  resetCount(): void {
    this.dismissed = 0;
  }

  async answer(isAccepted: boolean): Promise<void> {
    const { dialog, open } = this.held!;
    this.release();
    await (isAccepted ? dialog.accept(open.text) : dialog.dismiss());
  }

  /** Dismisses the open one, and any that the page opens to keep the agent from leaving. */
  async whileLeaving(leave: () => Promise<void>): Promise<void> {
    this.isLeaving = true;
    try {
      const dialog = this.held?.dialog;
      this.release();
      if (dialog) await this.dismiss(dialog);
      await leave();
    } finally {
      this.isLeaving = false;
    }
  }

  private onDialog(dialog: Dialog): void {
    const kind = dialog.type();
    if (kind === 'beforeunload') return void dialog.accept().catch(() => undefined);
    const isAskable = !this.isLeaving && !this.held && dialog.page() === this.pages.current.page;
    if (!isAskable || (kind !== 'confirm' && kind !== 'prompt')) return void this.dismiss(dialog);
    this.held = { dialog, open: { kind, message: dialog.message(), text: dialog.defaultValue() } };
    this.opening.abort();
  }

  private release(): void {
    if (this.held) this.opening = new AbortController();
    this.held = undefined;
  }

  private async dismiss(dialog: Dialog): Promise<void> {
    this.onDismissed(dialog.type(), dialog.message());
    await dialog.dismiss().catch(() => undefined);
  }
}
