import { formatSize, plainFileName } from '@world/common';
import { stat } from 'node:fs/promises';
import type { CDPSession, Download } from 'playwright-core';
import { browserCdpOf } from './browser-cdp';
import type { Events } from './events';
import type { LoadFailures } from './load-failures';
import type { TabPage } from './tab-page';
import type { FinishedDownload } from './types';

/** Those that run and those that wait to be taken, together. */
const MAX_DOWNLOADS = 10;
/** How long to wait for a download to begin after a click on a link with the `download` attribute. */
const EXPECTED_MS = 10_000;

interface Running {
  name: string;
  isAwaited: boolean;
  isTooLarge: boolean;
}

/** The downloads of one tab, bounded in size and number. */
export class Downloads {
  private readonly running = new Map<Download, Running>();
  private finished: { name: string; download: Download }[] = [];
  /** Downloads that the page announced, and that began, since the last action. The events may come in either order. */
  private counts = { expected: 0, begun: 0, until: 0 };
  private stopWatching?: () => void;

  constructor(
    private readonly maxBytes: number,
    private readonly events: Events,
    private readonly failures: LoadFailures,
    private readonly hide: (text: string) => string,
  ) {}

  get isAwaited(): boolean {
    const { expected, begun, until } = this.counts;
    if (expected > begun && until > performance.now()) return true;
    return [...this.running.values()].some(({ isAwaited }) => isAwaited);
  }

  get waiting(): string[] {
    return this.finished.map(({ name }) => name);
  }

  /** Playwright does not say how large a download has grown, but Chromium does. */
  async watch(first: TabPage): Promise<void> {
    const context = first.page.context();
    const { targetInfo } = await (await first.cdp).send('Target.getTargetInfo');
    const cdp = await browserCdpOf(context.browser()!);
    this.stopWatching = watchSizes(cdp, this.maxBytes, (guid, url) => {
      const suspects = [...this.running].filter(([download]) => download.url() === url);
      if (suspects.length === 0) return;
      for (const [, running] of suspects) running.isTooLarge = true;
      // Another tab may download from the same address. Naming the context keeps this from cancelling that.
      cdp
        .send('Browser.cancelDownload', { guid, browserContextId: targetInfo.browserContextId })
        .catch(() => undefined);
    });
    context.on('download', (download) => void this.receive(download).catch(() => undefined));
  }

  beforeAction(): void {
    this.counts = { expected: 0, begun: 0, until: 0 };
  }

  expect(): void {
    this.counts.expected++;
    this.counts.until ||= performance.now() + EXPECTED_MS;
  }

  /** Reports the downloads that are still running. Later calls do not wait for them. */
  stopAwaiting(): void {
    if (this.counts.expected > this.counts.begun) {
      this.events.add('A download was asked for, and has not begun.');
    }
    this.beforeAction();
    for (const running of this.running.values()) {
      running.isAwaited = false;
      this.events.add(`The download of ${running.name} goes on. A later command saves it.`);
    }
  }

  take(): FinishedDownload[] {
    return this.finished.splice(0).map(({ name, download }) => ({ name, bytes: readOnce(download) }));
  }

  close(): void {
    this.stopWatching?.();
    this.finished = [];
  }

  private async receive(download: Download): Promise<void> {
    this.counts.begun++;
    const name = plainFileName(this.hide(download.suggestedFilename())) || 'download';
    if (this.running.size + this.finished.length >= MAX_DOWNLOADS) {
      this.events.add(`More downloads were refused, since a tab takes at most ${MAX_DOWNLOADS} at a time.`);
      await download.cancel();
      return download.delete();
    }
    const running = { name, isAwaited: true, isTooLarge: false };
    this.running.set(download, running);
    const size = await download
      .path()
      .then(stat)
      .then(
        ({ size }) => size,
        () => undefined,
      );
    this.running.delete(download);
    if (size !== undefined && size <= this.maxBytes) return void this.finished.push({ name, download });
    this.events.add(
      size !== undefined || running.isTooLarge
        ? `The download of ${name} was cancelled, since it is larger than ${formatSize(this.maxBytes)}.`
        : `The download of ${name} failed. ${this.failures.refusalOf(new URL(download.url())) ?? 'It broke off before it was complete.'}`,
    );
    await download.delete();
  }
}

/** Gives the function that ends the watch. */
function watchSizes(
  cdp: CDPSession,
  maxBytes: number,
  onTooLarge: (guid: string, url: string) => void,
): () => void {
  const urls = new Map<string, string>();
  const onBegin = ({ guid, url }: { guid: string; url: string }) => void urls.set(guid, url);
  const onProgress = (event: { guid: string; state: string; totalBytes: number; receivedBytes: number }) => {
    const url = urls.get(event.guid);
    if (event.state !== 'inProgress') urls.delete(event.guid);
    else if (url && Math.max(event.totalBytes, event.receivedBytes) > maxBytes) onTooLarge(event.guid, url);
  };
  cdp.on('Browser.downloadWillBegin', onBegin).on('Browser.downloadProgress', onProgress);
  return () => void cdp.off('Browser.downloadWillBegin', onBegin).off('Browser.downloadProgress', onProgress);
}

async function* readOnce(download: Download): AsyncIterable<Uint8Array> {
  try {
    yield* (await download.createReadStream()) as AsyncIterable<Uint8Array>;
  } finally {
    await download.delete().catch(() => undefined);
  }
}
