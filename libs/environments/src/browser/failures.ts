import { BrowserError } from '@world/browser';
import { messageOf } from '@world/common';
import { CommandError, outside } from '@world/sdk';
import { openHint } from '../open-hint';

export const SOURCE = 'browser';
export const LOOK = 'browser look';

export const lossNotice = (reason: string, cookies = 'kept') =>
  `Your browser tab was lost, since ${reason}. Your cookies are ${cookies}.`;

export function noTab(lastUrl?: string | null, loss?: string): CommandError {
  return new CommandError(
    `${loss ? `${lossNotice(loss)} ` : ''}No page is open. Begin with: browser open <url>`,
    {
      code: 'no_page',
      hints: lastUrl ? [openHint(lastUrl, 'browser')] : [],
    },
  );
}

export function notSaved(error: unknown): never {
  const message = `The page cannot be shown, since your cookies could not be saved: ${messageOf(error)}`;
  throw new CommandError(message, { uncertain: true });
}

/** Rethrows a failure as the OS takes it, with the page's own words marked as outside text. */
export function explain(error: unknown): never {
  if (!(error instanceof BrowserError)) throw error;
  const { quoted, ...options } = error.options;
  const needsLook = ['no_control', 'stale', 'changed'].includes(options.code ?? '');
  throw new CommandError(error.message, {
    ...options,
    output: quoted ? outside(SOURCE, quoted) : undefined,
    hints: needsLook ? [LOOK] : [],
  });
}
