import { head } from '@world/common';
import type { BrowserContext } from 'playwright-core';
import { PageReader } from '../page/page-reader';
import { REPORT, scripts } from '../scripts';
import type { Report } from '../scripts/types';
import { Dialogs } from './dialogs';
import { Downloads } from './downloads';
import { Events } from './events';
import type { LoadFailures } from './load-failures';
import { Pages } from './pages';
import { Passwords } from './passwords';
import { Storage } from './storage';
import type { TabOptions } from './types';
import { Viewer } from './viewer';

const MAX_REPORT = 10_000;

/** What a tab is made of. */
export type Parts = Awaited<ReturnType<typeof createParts>>;

/** Readies a new context, and opens its first page. `onEmpty` hears when the only page has closed. */
export async function createParts(
  context: BrowserContext,
  options: TabOptions,
  failures: LoadFailures,
  onEmpty: () => void,
) {
  const passwords = new Passwords();
  const hide = (text: string) => passwords.hide(options.hide(text));
  const events = new Events(hide);
  const onPassword = (value: string) => passwords.addFound(value);
  const reader = new PageReader({ firstRef: options.firstRef, hide, onPassword });
  const storage = new Storage(context, options.storageState);
  const pages = new Pages(context, events, failures, (page) => storage.watch(page));
  const dialogs = new Dialogs(pages, events);
  const downloads = new Downloads(options.maxDownloadBytes, events, failures, hide);
  const viewer = new Viewer({ reader, pages, dialogs, events, hide });

  await context.exposeFunction(REPORT, (report: Report) => {
    const text = head(String(report.text), MAX_REPORT);
    if (report.kind === 'download') downloads.expect();
    else if (report.kind !== 'address') dialogs.onDismissed(report.kind, text);
    else events.add(`The page leads to ${text}, but only http and https addresses are opened.`);
  });
  await Promise.all([
    reader.install(context),
    dialogs.install(context),
    context.addInitScript(scripts.watchNavigations, REPORT),
  ]);
  await pages.openFirst(onEmpty);
  await downloads.watch(pages.current);
  return { passwords, hide, events, failures, reader, storage, pages, dialogs, downloads, viewer };
}
