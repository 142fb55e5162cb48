import { collapseSpaces, shorten } from '@world/common';
import {
  type AtomFeed,
  parseAtomFeed,
  parseRdfFeed,
  parseRssFeed,
  type RdfFeed,
  type RssFeed,
} from 'feedsmith';
import { Parser } from 'htmlparser2';
import type { Extraction } from './extraction';
import { asProse } from './prose';

const SUMMARY_CHARACTERS = 300;
const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];
const INLINE = /^(?:a|abbr|b|cite|code|em|font|i|mark|s|small|span|strong|sub|sup|u)$/;
/** RSS does not say whether a title is HTML. Without these signs, `Vec<T>` is text. */
const SURELY_HTML = /<\/[a-z]+>|<br\s?\/?>/i;

/** A feed itself, or one of its entries. */
interface Entry {
  title: string;
  summary: string;
  date?: string;
  link?: string;
  /** What else it links to, by the word for it. */
  others?: [label: string, address: string | undefined][];
  base?: string;
}

/** Nothing if the text is no feed after all. With `all`, entries are given in full. */
export function extractFeed(xml: string, root: string, url: string, all = false): Extraction | undefined {
  const isCutOff = !xml.includes(`</${root}`);
  const parsed = parse(isCutOff ? upToLastEntry(xml) : xml, root, all);
  if (!parsed) return undefined;
  const [feed, entries] = parsed;
  // A saved feed has no address, but names its site.
  const base = absolute(feed.base, ifAddress(url) ?? feed.link);
  const length = all ? Infinity : SUMMARY_CHARACTERS;
  const sections = [
    section('#', { ...feed, base: undefined }, base, length),
    ...(isCutOff ? ['[The feed is cut off, so entries may be missing.]'] : []),
    ...entries.map((entry) => section('##', entry, base, length)),
    ...(entries.length > 0 ? [] : ['[The feed has no entries.]']),
  ];
  return { text: sections.join('\n\n'), isMarkdown: true };
}

/** The parser closes elements that are left open, but not half a text or tag. */
function upToLastEntry(xml: string): string {
  const last = [...xml.matchAll(/<\/(?:\w+:)?(?:item|entry)>/g)].at(-1);
  return last ? xml.slice(0, last.index + last[0].length) : xml;
}

function parse(xml: string, root: string, all: boolean): [feed: Entry, entries: Entry[]] | undefined {
  try {
    if (/feed$/i.test(root)) return fromAtom(parseAtomFeed(xml), all);
    return fromRss(/rss$/i.test(root) ? parseRssFeed(xml) : parseRdfFeed(xml), all);
  } catch {
    return undefined;
  }
}

function fromRss(feed: RssFeed.Feed<string> | RdfFeed.Feed<string>, all: boolean): [Entry, Entry[]] {
  const entryOf = (item: RssFeed.Item<string>): Entry => {
    const texts = [item.description, item.itunes?.summary, item.content?.encoded];
    const permalink = item.guid?.isPermaLink === false ? undefined : item.guid?.value;
    return {
      title: rssTitle(item.title),
      summary: wordsOf((all ? texts.findLast(Boolean) : texts.find(Boolean)) ?? ''),
      date: item.pubDate ?? item.dc?.dates?.[0] ?? item.atom?.published ?? item.atom?.updated,
      link: item.link ?? ifAddress(permalink) ?? item.atom?.links?.[0]?.href,
      others: item.enclosures?.map(({ url }) => ['Enclosure', url]),
      base: item.xml?.base,
    };
  };
  const about = { title: rssTitle(feed.title), summary: wordsOf(feed.description ?? ''), link: feed.link };
  return [
    { ...about, others: otherLinks(feed.atom?.links), base: feed.xml?.base },
    (feed.items ?? []).map(entryOf),
  ];
}

function fromAtom(feed: AtomFeed.Feed<string>, all: boolean): [Entry, Entry[]] {
  const linksOf = ({ id, links, xml }: AtomFeed.Feed<string> | AtomFeed.Entry<string>) => ({
    link: links?.find(({ rel = 'alternate' }) => rel === 'alternate')?.href ?? ifAddress(id),
    others: otherLinks(links),
    base: xml?.base,
  });
  const entryOf = (entry: AtomFeed.Entry<string>): Entry => {
    const texts = [entry.media?.groups?.[0]?.description, entry.summary, entry.content].map(atomText);
    return {
      title: atomText(entry.title),
      summary: (all ? texts.findLast(Boolean) : texts.find(Boolean)) ?? '',
      date: entry.published ?? entry.updated,
      ...linksOf(entry),
    };
  };
  const about = { title: atomText(feed.title), summary: atomText(feed.subtitle), ...linksOf(feed) };
  return [about, (feed.entries ?? []).map(entryOf)];
}

const ifAddress = (text = '') => (/^https?:/.test(text) ? text : undefined);

function otherLinks(links: AtomFeed.Link<string>[] = []): Entry['others'] {
  return links
    .filter(({ rel }) => rel === 'enclosure' || rel === 'next')
    .map(({ rel, href }) => [rel === 'next' ? 'More entries' : 'Enclosure', href]);
}

function rssTitle(title = ''): string {
  return wordsOf(SURELY_HTML.test(title) ? title : title.replaceAll('<', '&lt;'));
}

function atomText({ value = '', type = '' }: AtomFeed.Content = {}): string {
  return type.includes('html') || SURELY_HTML.test(value) ? wordsOf(value) : collapseSpaces(value);
}

function section(marks: string, entry: Entry, feedBase: string | undefined, length: number): string {
  const base = absolute(entry.base, feedBase);
  const lines = [
    `${marks} ${entry.title || '(no title)'}`,
    entry.date && asProse(uniformDate(collapseSpaces(entry.date))),
    entry.link && absolute(entry.link, base),
    ...(entry.others ?? []).map(([label, address]) => address && `${label}: ${absolute(address, base)}`),
    entry.summary !== entry.title && asProse(shorten(entry.summary, length)),
  ];
  return lines.filter(Boolean).join('\n');
}

function absolute(address: string | undefined, base: string | undefined): string | undefined {
  if (!address) return base;
  return (URL.parse(address) ?? URL.parse(address, base))?.href ?? collapseSpaces(address);
}

/** `2026-03-04 09:30 +0100`. It stays in its own zone, and so on its own day. An unusual date stays as it is. */
function uniformDate(date: string): string {
  const [, day, name, year, rest] = /^(?:\w+,? )?(\d\d?) ([a-z]{3})[a-z]* (\d{4})\b(.*)/i.exec(date) ?? [];
  const month = MONTHS.indexOf(name?.toLowerCase() ?? '') + 1;
  const iso = month ? `${year}-${`${month}`.padStart(2, '0')}-${day!.padStart(2, '0')}${rest}` : date;
  return iso
    .replace(/^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d)(?::[\d.]+)? ?/, '$1 $2 ')
    .replace(/ (?:Z|GMT|UT|[+-]00:?00)$/, ' UTC')
    .trim();
}

/** The words of a piece of HTML, on one line. */
function wordsOf(html: string): string {
  let text = '';
  let isCode = false;
  const onTag = (name: string, opens: boolean) => {
    if (name === 'script' || name === 'style') isCode = opens;
    if (name === 'sup' && opens) text += '^';
    if (!INLINE.test(name)) text += ' ';
  };
  new Parser({
    onopentagname: (name) => onTag(name, true),
    onclosetag: (name) => onTag(name, false),
    ontext: (piece) => (text += isCode ? '' : piece),
  }).end(html);
  return collapseSpaces(text);
}
