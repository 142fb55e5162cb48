import { fold } from '@world/common';
import { unescape } from 'node:querystring';
import { headingsOf, type PageText } from './lines';

/** A place on a page, as the part of an address after `#` names it. */
export interface Fragment {
  /** For a screen: decoded, but with no space or line break, since anyone may have written the link. */
  name: string;
  /** The ids that it may stand for, likeliest first. */
  ids: string[];
  /** The words of a `#:~:text=` fragment. */
  quoted?: string;
}

const ROUTE = /^#[/!]/;
/** Code hosts put it before every id in what their users write. */
const USER_PREFIX = 'user-content-';

/** Splits the place off an address. A `#/route` or a `#!` is no place: it says which page a script should show. */
export function splitFragment({ href, hash }: URL): { address: string; fragment?: Fragment } {
  if (ROUTE.test(hash)) return { address: href };
  const address = href.split('#', 1)[0]!;
  const [typed = '', directive = ''] = hash.slice(1).split(':~:');
  const id = unescape(typed);
  const start = /(?:^|&)text=(?:[^,&]*-,)?([^,&]+)/.exec(directive)?.[1];
  if (!id && !start) return { address };
  const pdfPage = /(?:^|&)(page=\d+)/.exec(id)?.[1];
  const ids = id
    ? [id, typed, USER_PREFIX + id, id.replace(USER_PREFIX, ''), ...(pdfPage ? [pdfPage] : [])]
    : [];
  const name = unescape(hash).replace(/[<>]|[^\p{L}\p{M}\p{N}!-~]/gu, encodeURIComponent);
  return { address, fragment: { name, ids, quoted: start && unescape(start) } };
}

/** The offset of a place in the text: by its quoted words, its id, or else the heading that its id spells. */
export async function locate(
  page: PageText & { anchors?: ReadonlyMap<string, number> },
  { ids, quoted }: Fragment,
): Promise<number | undefined> {
  const offsets = [
    quoted ? offsetOfWords(page.text, quoted) : undefined,
    ...ids.map((id) => page.anchors?.get(id)),
  ];
  const exact = offsets.find((offset) => offset !== undefined);
  if (exact !== undefined || ids.length === 0) return exact;

  const id = ids[0]!.replace(USER_PREFIX, '');
  const lowered = id.toLowerCase();
  for (const [name, offset] of page.anchors ?? []) {
    if (name.replace(USER_PREFIX, '').toLowerCase() === lowered) return offset;
  }
  const headings = await headingsOf(page);
  const spelt = (slug: string) => (slug ? headings.filter(({ title }) => slugOf(title) === slug) : []);
  // The second "Usage" of a page is `usage-1`.
  const [, repeated = '', count] = /^(.*)-(\d+)$/.exec(id) ?? [];
  const heading = spelt(slugOf(id))[0] ?? spelt(slugOf(repeated))[Number(count)];
  return heading?.start ?? (lowered === 'top' ? 0 : undefined);
}

/** Sites differ in what they put between the words. */
const slugOf = (text: string) => fold(text).replace(/[^\p{L}\p{N}]/gu, '');

/** Emphasis, line breaks and a link's address may stand between the first few words. */
function offsetOfWords(text: string, quoted: string): number | undefined {
  const words = quoted.match(/[\p{L}\p{M}\p{N}]{1,100}/gu)?.slice(0, 8);
  const gap = String.raw`(?:\]\([^\s)]{1,500}\)|[^\p{L}\p{N}]){0,8}`;
  return words && new RegExp(words.join(gap), 'iu').exec(text)?.index;
}
