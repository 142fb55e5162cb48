import { sleep, within } from '@world/common';
import { BrowserError } from '../browser-error';
import type { PageReader } from '../page/page-reader';
import type { Snapshot } from '../page/snapshot';
import type { Call } from './call';
import { changesOf } from './changes';
import { DialogScreen } from './dialog-screen';
import type { Dialogs } from './dialogs';
import type { Events } from './events';
import type { Pages } from './pages';
import type { TabPage } from './tab-page';
import type { View } from './types';

const RETRY_MS = 50;
const MAX_FAILED_READS = 3;

/** What the current page has to show. While it waits for a new document, or has failed to load one, it cannot be read. */
type Screen =
  | { kind: 'page'; snapshot: Snapshot }
  | { kind: 'dialog'; dialog: DialogScreen }
  | { kind: 'loading'; host: string }
  | { kind: 'failed'; error?: BrowserError };

interface ViewerOptions {
  reader: PageReader;
  pages: Pages;
  dialogs: Dialogs;
  events: Events;
  hide: (text: string) => string;
}

/** Reads the current page, and tells how it differs from the last view. */
export class Viewer {
  private dialog?: DialogScreen;
  private last?: { page: TabPage; documents: number; title: string; url: string; text: string };

  constructor(private readonly options: ViewerOptions) {}

  /** A read that a navigation or a dialog cuts short is made again. */
  async read(call: Call): Promise<Screen> {
    const { reader, pages, dialogs, hide } = this.options;
    for (let failures = 0; ; await sleep(RETRY_MS, call.signal)) {
      const page = pages.current;
      const { pending, failure, documents, started } = page.navigation;
      if (dialogs.open) {
        if (this.dialog?.dialog !== dialogs.open) {
          this.dialog = new DialogScreen(dialogs.open, page.url, () => reader.newRef(), hide);
        }
        return { kind: 'dialog', dialog: this.dialog };
      }
      if (
        page.navigation.waitsForServer &&
        call.waitingLeftMs <= 0 &&
        performance.now() - pending!.at > call.timeoutMs / 10
      ) {
        return { kind: 'loading', host: new URL(pending!.request.url()).host };
      }
      if (pending) continue;
      if (failure) return { kind: 'failed', error: failure.error };
      const isSame = () =>
        page === pages.current && page.navigation.documents === documents && !started.aborted;
      try {
        const signal = AbortSignal.any([call.signal, dialogs.opened, started]);
        const snapshot = await within(Infinity, reader.read(page.page), signal);
        if (snapshot && isSame()) return { kind: 'page', snapshot };
      } catch (error) {
        if (!isSame() || ++failures < MAX_FAILED_READS) continue;
        throw error instanceof BrowserError
          ? error
          : new BrowserError('The page could not be read.', { uncertain: call.isSent });
      }
    }
  }

  /** `acted` is given after an action, and has the reference of its control. */
  async view(call: Call, acted?: { ref?: string }): Promise<View> {
    const { pages, events, hide } = this.options;
    const screen = await this.read(call);
    call.signal.throwIfAborted();
    const page = pages.current;
    const { documents } = page.navigation;
    const last = this.last?.page === page && this.last.documents === documents ? this.last : undefined;
    const url = hide(page.url);
    if (screen.kind === 'loading') {
      events.add(
        `${screen.host} has not answered yet, so this is the page as it was. \`browser look\` waits on.`,
      );
      return { title: hide(last?.title ?? ''), url, text: hide(last?.text ?? ''), events: events.take() };
    }
    if (screen.kind === 'failed') {
      if (screen.error) events.add(screen.error.message);
      return { title: '', url, text: '', events: events.take() };
    }
    if (screen.kind === 'dialog') {
      this.last = last && { ...last, text: '' };
      return { title: hide(last?.title ?? ''), url, text: screen.dialog.text, events: events.take() };
    }
    const { title, text, anchor } = screen.snapshot;
    const shown = { title, url: screen.snapshot.url, text };
    this.last = { ...shown, page, documents };
    const mark = screen.snapshot.controls.find(({ ref }) => ref === acted?.ref)?.mark;
    const isSamePage = acted && last?.url === shown.url;
    return {
      ...shown,
      events: events.take(),
      ...(isSamePage ? changesOf(last.text, text, mark) : { focus: anchor }),
    };
  }
}

/** The error for a screen on which nothing can be done. */
export function unusable(screen: Exclude<Screen, { kind: 'page' }>): BrowserError {
  switch (screen.kind) {
    case 'dialog':
      return screen.dialog.refusal();
    case 'loading':
      return new BrowserError(
        `The page still waits for ${screen.host}. \`browser look\` waits on, and \`browser open\` leaves it.`,
      );
    case 'failed':
      return new BrowserError(
        'No page is shown, since the last one did not load. Use `browser back` or `browser open`.',
      );
  }
}
