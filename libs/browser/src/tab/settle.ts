import { sleep, within } from '@world/common';
import type { Activity } from '../scripts/types';
import type { Call } from './call';
import type { Parts } from './parts';
import type { TabPage } from './tab-page';

const POLL_MS = 30;
/** A page has settled once nothing has happened for this long. */
const QUIET_MS = 100;
/** How long to wait for timers and for spinners, counted from the action, the newest document or the last request. */
const TIMERS_MS = 3500;
const SPINNER_MS = 8000;
/** The longest wait for one document, once it has arrived. */
const LONGEST_MS = 15_000;

const STILL_LOADING = 'The page is still loading. `browser look` shows how it goes on.';
const STILL_CHANGING = 'The page is still changing. `browser look` shows how it goes on.';
const STILL_ASKING =
  'The page still waits for an answer from its server. `browser look` shows how it goes on.';

/** Waits until the page has settled or a dialog is open. If it has to give up, it adds an event that says so. */
export async function settle(call: Call, parts: Parts): Promise<void> {
  const unfinished = await waitUntilSettled(call, parts);
  // The view itself reports a server that has not answered.
  if (unfinished && !parts.pages.current.navigation.waitsForServer) parts.events.add(unfinished);
  parts.downloads.stopAwaiting();
}

async function waitUntilSettled(
  call: Call,
  { pages, dialogs, downloads }: Parts,
): Promise<string | undefined> {
  const startedAt = performance.now();
  let unfinished: string | undefined = STILL_LOADING;
  for (; call.waitingLeftMs > 0; await sleep(POLL_MS, call.signal)) {
    if (dialogs.open) return undefined;
    const page = pages.current;
    const { navigation, requests } = page;
    unfinished = navigation.pending || pages.awaitsPopup ? STILL_LOADING : undefined;
    if (unfinished || downloads.isAwaited) continue;

    const signal = AbortSignal.any([call.signal, dialogs.opened, navigation.started]);
    const activity = await within(call.waitingLeftMs, page.activity(), signal);
    if (page !== pages.current || navigation.pending || pages.awaitsPopup) continue;
    const since = Math.max(startedAt, navigation.activeAt);
    unfinished = activity ? whyUnsettled(page, activity, since) : STILL_LOADING;
    if (performance.now() - since > LONGEST_MS) break;
    if (unfinished || downloads.isAwaited) continue;
    if (requests.hasUnanswered) return STILL_ASKING;
    return activity?.some(({ isBusy }) => isBusy) ? STILL_LOADING : undefined;
  }
  return unfinished;
}

function whyUnsettled({ requests, url }: TabPage, frames: Activity[], since: number): string | undefined {
  if (frames[0]!.isParsing || requests.isBusy) return STILL_LOADING;
  const idleMs = performance.now() - Math.max(since, requests.activeAt);
  const isWaiting = frames.some(({ isBusy }) => isBusy) || (frames[0]!.isBlank && requests.hasUnanswered);
  if (isWaiting && idleMs < SPINNER_MS) return STILL_LOADING;
  // To get past popup blockers, pages open an empty tab at once and give it an address later.
  const isUnused = url === 'about:blank' && frames[0]!.isBlank;
  const isChanging = isUnused || frames.some(({ hasTimer, quietMs }) => hasTimer || quietMs < QUIET_MS);
  return idleMs < (isChanging ? TIMERS_MS : QUIET_MS) ? STILL_CHANGING : undefined;
}
