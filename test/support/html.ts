import { extractionOf } from './extraction';

/** Reads a page at https://a.example/docs/page: all that is visible, unless `all` is false. */
export const readHtml = (html: string, all = true) =>
  extractionOf(html, { url: 'https://a.example/docs/page', contentType: 'text/html', all });

/** Declares a test for each case: what it is, its HTML, and the Markdown that it must become. */
export function itReads(cases: [kind: string, html: string, markdown: string][]): void {
  it.each(cases)('reads %s', async (_kind, html, markdown) =>
    expect((await readHtml(html)).text).toBe(markdown),
  );
}

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index + 1)).join('');

/** Puts content into a simple site, all of whose own text says FURNITURE. */
export const framed = (content) => `<!doctype html><html><head><title>Ferries</title></head><body>
  <header><a href="/">FURNITURE</a></header><nav>${times(8, (n) => `<a href="/s${n}">FURNITURE ${n}</a>`)}</nav>
  <div class="cookie-banner">FURNITURE</div>${content}<footer>FURNITURE</footer></body></html>`;
