import { extractionOf, textOf } from '@test/support/extraction';

const rss = (item, version = '2.0') =>
  `<rss version="${version}"><channel><title>News</title><item>${item}</item></channel></rss>`;
const entryOf = async (feed, more) => (await textOf(feed, more)).replace('# News\n\n## ', '');

it('gives the title, date, links and summary of an RSS item', async () => {
  const item = `<title>Fish &amp; chips</title><link>/a?b=1&amp;c=2</link><pubDate>Wed, 4 Mar 2026 23:30:00 -0800</pubDate>
    <enclosure url="a.mp3"/><description><![CDATA[<style>p{}</style><p>Caf&eacute;</p><p><b>op</b>ens</p>]]></description>`;
  expect(await extractionOf(rss(item), { contentType: 'text/html' })).toEqual({
    text: '# News\n\n## Fish & chips\n2026-03-04 23:30 -0800\nhttps://a.example/a?b=1&c=2\nEnclosure: https://a.example/files/a.mp3\nCafé opens',
    isMarkdown: true,
  });
});

it('reads Atom, with its base, its kinds of text and its next page', async () => {
  const feed = `<?xml version="1.0"?><?xml-stylesheet href="a.xsl"?><!-- <html> -->
    <feed xmlns="http://www.w3.org/2005/Atom" xml:base="https://b.example/blog/"><title>News</title><link rel="next" href="2.xml"/>
    <entry><title>Vec&lt;T&gt;</title><link rel="edit" href="edit"/><link href="vec"/><updated>2026-03-04T09:30:00Z</updated>
    <content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml"><p>One</p><p>Two</p></div></content></entry></feed>`;
  expect(await textOf(feed)).toBe(
    '# News\nMore entries: https://b.example/blog/2.xml\n\n## Vec<T>\n2026-03-04 09:30 UTC\nhttps://b.example/blog/vec\nOne Two',
  );
});

const rdf = (namespace, more = '') =>
  `<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns="${namespace}">
  <channel><title>News</title></channel><item><title>Gale</title>${more}</item></rdf:RDF>`;
it.each([
  ['RSS 0.90', rdf('http://my.netscape.com/rdf/simple/0.9/'), 'Gale'],
  ['RSS 0.91', `<!DOCTYPE rss SYSTEM "rss-0.91.dtd">${rss('<title>Caf&eacute;</title>', '0.91')}`, 'Café'],
  ['RSS 1.0', rdf('http://purl.org/rss/1.0/', '<dc:date>2026-03-04</dc:date>'), 'Gale\n2026-03-04'],
  ['a permanent link', rss('<guid>https://a.example/1</guid>'), '(no title)\nhttps://a.example/1'],
  ['a title with a sign', rss('<title>Vec&lt;T&gt; &amp;amp; more</title>'), 'Vec<T> & more'],
  ['an unusual date', rss('<title>A</title><pubDate>04/03/2026</pubDate>'), 'A\n04/03/2026'],
])('reads %s', async (_, feed, text) => expect(await entryOf(feed)).toBe(text));

it('takes the declared encoding, whatever the server calls the file', async () => {
  const feed = Buffer.from(
    `<?xml version="1.0" encoding="Shift_JIS"?>${rss('<title>\x93\xfa\x96\x7b</title>')}`,
    'latin1',
  );
  expect(await entryOf(feed, { contentType: 'text/plain' })).toBe('日本');
});

it('shortens a summary, unless everything is asked for', async () => {
  const feed = rss(`<title>A</title><description>${'a'.repeat(400)}</description>`);
  expect(await entryOf(feed)).toBe(`A\n${'a'.repeat(299)}…`);
  expect(await entryOf(feed, { all: true })).toBe(`A\n${'a'.repeat(400)}`);
});

it('reads a feed up to where it is cut off, and says so', async () => {
  expect(await textOf(rss('<title>A</title>').replace('</channel></rss>', '<item><title>B'))).toBe(
    '# News\n\n[The feed is cut off, so entries may be missing.]\n\n## A',
  );
});

it('goes by the root element, whatever an entry quotes', async () => {
  const entry = '<entry><title>A</title><summary><![CDATA[ <rss version="2.0"> ]]></summary></entry>';
  expect(await entryOf(`<feed><title>News</title>${entry}</feed>`)).toBe('A\n<rss version="2.0">');
});

it('leaves the XML as it is for a pipe, and other XML always', async () => {
  const feed = `${rss('<title>A</title>')}\r\n`;
  expect(await extractionOf(feed, { exact: { maxParsedBytes: 1 } })).toEqual({ text: feed, isExact: true });
  for (const xml of ['<feed><oats>4</oats></feed>', `<log>${feed.trim()}</log>`]) {
    expect(await textOf(xml)).toBe(xml);
  }
});
