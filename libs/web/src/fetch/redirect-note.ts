import { shorten } from '@world/common';

const LONGEST_ADDRESS = 300;

/** Says where a request ended, unless that is only another spelling of the address that was asked for. */
export function redirectNote(asked: string, ended: string): string | undefined {
  const end = new URL(ended);
  if (placeOf(new URL(asked)) === placeOf(end)) return undefined;
  return `Redirected to ${shorten(end.origin + end.pathname + end.search + end.hash, LONGEST_ADDRESS)}`;
}

function placeOf({ host, pathname, search }: URL): string {
  return host.replace(/^www\./, '') + pathname.replace(/\/(?:index\.html?)?$/, '') + search;
}
