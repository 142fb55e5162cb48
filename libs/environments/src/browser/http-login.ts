import type { HttpLogin } from '@world/browser';
import { HIDDEN } from '@world/common';
import type { CommandInput, FlagSpec } from '@world/sdk';
import { parseWebUrl } from '@world/web';
import { unescape } from 'node:querystring';

/** A pattern and not `URL`, because an invalid address is recorded too and must lose its password. */
const PASSWORD_IN_URL = /^([^/]*\/\/[^/:?#]*:)[^/?#]+(?=@)/;

export const LOGIN_FLAGS: Record<string, FlagSpec> = {
  user: { summary: 'For a site that asks for HTTP authentication', aliases: ['username'] },
  password: { summary: 'Goes with --user, and is never shown again' },
};

/** A login in the address is taken out of it, since a page's own requests fail while it is there. */
export function destinationOf({ text, flags }: CommandInput): { url: URL; login?: HttpLogin } {
  const url = parseWebUrl(text);
  const { user: username = unescape(url.username), password = unescape(url.password) } = flags;
  url.username = url.password = '';
  return { url, login: username || password ? { username, password } : undefined };
}

export function withoutPassword({ text, flags }: CommandInput): CommandInput | undefined {
  const shown = text.replace(PASSWORD_IN_URL, `$1${HIDDEN}`);
  if (flags.password) return { text: shown, flags: { ...flags, password: HIDDEN } };
  return shown === text ? undefined : { text: shown, flags };
}
