import { quote } from './quote';

/** Nothing that a command line would read as a quote, a variable, a separator or the end of a sentence. */
const PLAIN_URL = /^(?:[\w./%:?=~+#,-]|&(?!&))*[\w/]$/;
const URL_LINE = /^https?:\/\/[!-~]{1,200}$/m;

/** As one argument, whatever the URL holds. */
const quoteUrl = (url: string) => (PLAIN_URL.test(url) ? url : quote(url));

export function openHint(url: string, environment = 'web'): string {
  return `${environment} open ${quoteUrl(url)}`;
}

export function downloadHint(url: string): string {
  return `web download ${quoteUrl(url)}`;
}

/** Offers the first line that is a URL, if there is one. */
export function offerFirstLink(lines: string): string[] {
  const url = URL_LINE.exec(lines)?.[0];
  return url ? [openHint(url)] : [];
}
