import { MB, MINUTE_MS, plainFileName, type Redactor } from '@world/common';
import type { Settings } from '@world/config';
import { type Command, CommandError, type OsContext } from '@world/sdk';
import { downloadStream, parseWebUrl, redirectNote, WebError } from '@world/web';
import { unescape } from 'node:querystring';
import { checkUrl } from '../check-url';
import { failureOf } from './failure';

const TRANSFER_MINUTES = 10;
/** For the way from this worker into the workspace. */
const SAVING_MINUTES = 5;

export function downloadCommand({ web, shell, redactor }: Settings): Command {
  return {
    name: 'download',
    synonyms: ['save', 'wget'],
    summary: 'Save a file in your workspace',
    details: `It replaces a file of the same name. Limits: ${shell.fileMb} MB and ${TRANSFER_MINUTES} minutes.`,
    text: { name: 'url', kind: 'url' },
    flags: { to: { summary: 'The path, or a folder that ends in /. Default: the name in the address' } },
    example: 'web download https://example.com/rain.csv --to data/',
    effect: 'write',
    timeoutSeconds: (TRANSFER_MINUTES + SAVING_MINUTES) * 60,

    validate: ({ text, flags }) => (flags.to === '' ? '--to needs a path.' : checkUrl(text)),

    async run({ text, flags }, context: OsContext) {
      const { agent, files, signal } = context;
      const url = parseWebUrl(text);
      let redirect: string | undefined;
      const bytes = downloadStream(url.href, {
        maxBytes: shell.fileMb * MB,
        timeoutMs: TRANSFER_MINUTES * MINUTE_MS,
        silenceMs: web.timeoutSeconds * 1000,
        allowHosts: web.allowHosts,
        account: agent.account,
        signal,
        onAnswer: (ended) => (redirect = redirectNote(url.href, ended)),
      });
      const saved = await files
        .write(pathFor(url, flags.to), bytes)
        .catch((error: unknown) => explain(error, url, context, redactor));
      return redirect ? { output: saved, notice: redirect } : saved;
    },
  };
}

function pathFor(url: URL, to = '.'): string {
  if (to.endsWith('/')) return to + nameIn(url);
  return /(?:^|\/)\.\.?$|^(?:~|\/workspace)$/.test(to) ? `${to}/${nameIn(url)}` : to;
}

function nameIn({ pathname }: URL): string {
  return plainFileName(unescape(pathname.slice(pathname.lastIndexOf('/') + 1))) || 'index.html';
}

async function explain(error: unknown, url: URL, context: OsContext, redactor: Redactor): Promise<never> {
  if (error instanceof WebError) {
    const setting = error.code === 'too_large' ? 'That is SHELL_FILE_MB. ' : '';
    throw await failureOf(error, url.href, context, redactor, { advice: `${setting}Nothing was saved.` });
  }
  if (error instanceof CommandError && error.options.code === 'is_folder') {
    throw new CommandError(`${error.message} To save into it, end --to with a slash.`, error.options);
  }
  throw error;
}
