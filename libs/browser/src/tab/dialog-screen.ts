import { fold, HIDDEN, oneLine, shorten } from '@world/common';
import { hash } from 'node:crypto';
import { BrowserError } from '../browser-error';
import { describedBy, refIn } from '../page/naming';
import type { OpenDialog } from './dialogs';
import type { Action, Review } from './types';

const MAX_MESSAGE = 2000;

type DialogPart = 'OK' | 'Cancel' | 'Answer';

/** An open confirm or prompt, as a screen with controls. */
export class DialogScreen {
  private readonly refs = new Map<DialogPart, string>();

  constructor(
    readonly dialog: OpenDialog,
    private readonly url: string,
    newRef: () => string,
    private readonly hide: (text: string) => string,
  ) {
    if (dialog.kind === 'prompt') this.refs.set('Answer', newRef());
    this.refs.set('OK', newRef()).set('Cancel', newRef());
  }

  get text(): string {
    const marks = [...this.refs.keys()].map((part) => this.markOf(part));
    return `The page asks, in a dialog:\n${this.message}\n\n${marks.join(' ')}`;
  }

  /** A prompt that asks for a password stands for a password field. */
  get asksForPassword(): boolean {
    return /pass(?:word|phrase|code)|\bPIN\b/i.test(this.dialog.message);
  }

  markOf(part: DialogPart): string {
    if (part !== 'Answer') return `[${this.refs.get(part)} button "${part}"]`;
    const text = this.asksForPassword ? HIDDEN : JSON.stringify(oneLine(this.hide(this.dialog.text), 200));
    return `[${this.refs.get(part)} textbox "Answer"${this.dialog.text && ` = ${text}`}]`;
  }

  /** The part that the action is meant for. Nothing else on the page can be used meanwhile. */
  find(action: Action): DialogPart {
    const part = action.kind === 'press' ? KEYS.get(action.key) : this.partNamed(action.control);
    const isFit =
      part === 'Answer' ? action.kind === 'fill' : action.kind === 'click' || action.kind === 'press';
    if (part && isFit) return part;
    throw this.refusal();
  }

  refusal(): BrowserError {
    const fill = this.refs.has('Answer') ? '`browser fill Answer <text>`, then ' : '';
    return new BrowserError(
      `A dialog is open. Answer it first, with ${fill}\`browser click OK\` or \`browser click Cancel\`.`,
      {
        quoted: this.text,
      },
    );
  }

  describe(part: DialogPart): Review {
    const preview = `Address: ${this.hide(this.url)}\nControl: ${this.markOf(part)}\n${this.text}`;
    return { preview, state: hash('sha256', preview) };
  }

  private get message(): string {
    return shorten(this.hide(this.dialog.message), MAX_MESSAGE);
  }

  private partNamed(name: string): DialogPart | undefined {
    const wanted = refIn(name) ?? fold(describedBy(name).label);
    const part = [...this.refs].find(([part, ref]) => wanted === ref || wanted === fold(part))?.[0];
    // The question is the label of its field.
    const isAsked = this.refs.has('Answer') && !refIn(name) && fold(this.message).includes(wanted);
    return part ?? (isAsked ? 'Answer' : undefined);
  }
}

const KEYS = new Map<string, DialogPart>([
  ['Enter', 'OK'],
  ['Escape', 'Cancel'],
]);
