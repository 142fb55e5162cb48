import { parserPool } from '../../libs/web/src/extract/parser-pool';

/** Reads all that is visible of a page at https://a.example/docs/page, so that no main content is chosen. */
export const readHtml = (html: string, all = true) =>
  parserPool.extract({
    url: 'https://a.example/docs/page',
    contentType: 'text/html',
    bytes: Buffer.from(html),
    all,
  });

/** Declares a test for each case: what it is, its HTML, and the Markdown that it must become. */
export function itReads(cases: [kind: string, html: string, markdown: string][]): void {
  it.each(cases)('reads %s', async (_kind, html, markdown) =>
    expect((await readHtml(html)).text).toBe(markdown),
  );
}
