import { framed, readHtml, times } from '@test/support/html';
import { paragraphs } from '@test/support/pages';

const links = (name, count = 6) =>
  `<ul>${times(count, (n) => `<li><a href="/${name}/${n}">FURNITURE ${name} ${n}</a></li>`)}</ul>`;
const column = (name) => `<div class="${name}"><h4>FURNITURE</h4><p>FURNITURE</p>${links(name)}</div>`;

/** A site with enough kinds of block for the model's choice to stand. */
const elaborate = (content) => `<title>Ferries</title>
  <div class="topbar"><span>FURNITURE</span></div>
  <header><div class="logo"><a href="/">FURNITURE</a></div><nav>${['sea', 'land'].map(column).join('')}</nav></header>
  <div class="page"><div class="content">${content}</div>
    <aside class="sidebar">${['popular', 'archive'].map(column).join('')}</aside></div>
  <footer>${['company', 'help', 'legal'].map(column).join('')}<p>© FURNITURE. All rights reserved.</p></footer>
  <div id="cookie-consent"><p>FURNITURE uses cookies, as most sites do.</p><button>FURNITURE</button></div>`;

const AS_ARTICLE = '<meta property="og:type" content="article">';
const amid = (part) => `<article><h1>Ferries</h1>${paragraphs(5)}${part}${paragraphs(5)}</article>`;

describe.each([
  ['a simple site', framed],
  ['an elaborate site', elaborate],
])('on %s', (_site, frame) => {
  async function read(content) {
    const { text } = await readHtml(frame(content), false);
    expect(text).not.toContain('FURNITURE');
    return text;
  }

  it('an article is its text, under one title', async () => {
    const text = await read(`<a href="#text">Skip to FURNITURE</a>
      <article><h1>Ferries</h1>${paragraphs(12)}</article>
      <aside>FURNITURE</aside><div class="side">${links('recent', 2)}</div>`);
    expect(text).toMatch(/^# Ferries\n\nParagraph 1\..*Paragraph 12\./s);
  });

  it.each([AS_ARTICLE, ''])('a news story loses what is around it (%s)', async (head) => {
    const comment = (n) =>
      `<div class="comment"><b>FURNITURE ${n}</b><p>FURNITURE. I took it last week, and it was late again.</p></div>`;
    const text = await read(`${head}<article><h1>Ferries</h1>
      <div class="byline">By FURNITURE</div><div class="share">${links('share', 3)}</div>${paragraphs(6)}
      <figure><img src="quay.jpg" alt="The quay"><figcaption>The quay at dawn. Photo: FURNITURE</figcaption></figure>
      <p class="related">Read more: <a href="/other">FURNITURE opens a new route.</a></p>${paragraphs(6)}
      <div class="newsletter"><p>Sign up for the FURNITURE newsletter.</p><input></div>
      <div class="author-bio"><p>FURNITURE is a reporter who writes about the coast.</p></div>
      <section class="related"><h2>Related FURNITURE</h2>${links('story')}</section></article>
      <section id="comments"><h2>FURNITURE comments</h2>${times(3, comment)}</section>`);
    expect(text.match(/Paragraph/g)).toHaveLength(12);
    expect(text).toContain('![The quay](https://a.example/docs/quay.jpg)');
  });

  describe.each([AS_ARTICLE, ''])('a name that furniture often has (%s)', (head) => {
    it.each(['header-anchor', 'footer-title', 'related', 'menu', 'comments', 'share'])(
      'does not cost the heading %s',
      async (name) =>
        expect(await read(head + amid(`<h2 class="${name}">Winter</h2>`))).toContain('## Winter'),
    );

    it.each([
      '<p id="gdpr-notice">TEXT</p>',
      '<p class="comment">TEXT</p>',
      '<p class="sponsor">TEXT</p>',
      '<div class="social"><p>TEXT</p></div>',
      '<div class="sidebar-note">TEXT</div>',
      '<p><span class="extra remark">TEXT</span></p>',
      '<ul class="menu"><li>TEXT</li></ul>',
      '<section id="cookies"><h2>Cookies</h2><p>TEXT</p></section>',
      '<section id="related-work"><h2>Related work</h2><p>TEXT</p></section>',
      '<section id="comments"><h2>Comments</h2><p>TEXT</p></section>',
      '<section id="authors"><h2>Authors</h2><p>TEXT</p></section>',
    ])('does not cost the text of %s', async (part) => {
      const text = 'Tickets are kept for a year, and then burnt.';
      expect(await read(head + amid(part.replace('TEXT', text)))).toContain(text);
    });

    it.each([
      '<p id="consent">TEXT</p>',
      '<p class="comment">TEXT</p>',
      '<div class="cookie-policy"><h2>Cookies</h2><p>TEXT</p></div>',
    ])('does not cost the last part, %s', async (part) => {
      const text = 'You may withdraw it by letter at any time.';
      const page = `${head}<main><h1>Ferries</h1>${paragraphs(9)}${part.replace('TEXT', text)}</main>`;
      expect(await read(page)).toContain(text);
    });

    it("does not cost a quotation's source", async () => {
      const quote = '<blockquote><p>Never again.</p><footer>A purser</footer></blockquote>';
      expect(await read(head + amid(quote))).toContain('A purser');
    });
  });

  it.each([
    ['a list', (links) => `<ul>${links((link) => `<li>${link}</li>`)}</ul>`],
    ['a table', (links) => `<table>${links((link) => `<tr><td>${link}<td>2 kB`)}</table>`],
    [
      'teasers',
      (links) => links((link) => `<article><header><h2>${link}</h2></header>${paragraphs(2)}</article>`),
    ],
    [
      'a list after a preface',
      (links) => `<div>${paragraphs(5)}</div><ul>${links((link) => `<li>${link}`)}</ul>`,
    ],
    ['a table of contents', (links) => `<main><h1>Guide</h1><nav>${links((link) => link)}</nav></main>`],
  ])('an index keeps the links in %s', async (_kind, make) => {
    const text = await read(make((wrap) => times(20, (n) => wrap(`<a href="p${n}">Route ${n}</a>`))));
    expect(text.match(/\[Route \d+\]\(https:\/\/a\.example\/docs\/p\d+\)/g)).toHaveLength(20);
  });

  it("a shop's list keeps each name, link and price", async () => {
    const card = (n) =>
      `<li class="card"><a href="p${n}"><img src="p${n}.jpg" alt=""></a><h3><a href="p${n}">Oar ${n}</a></h3><div class="price">£${n}.50</div></li>`;
    const text = await read(`<h1>Ferries</h1><div>${paragraphs(25)}</div><ul>${times(12, card)}</ul>`);
    expect(text.match(/\[Oar \d+\]\(\S+\)\s+£\d+\.50/g)).toHaveLength(12);
  });

  it('a product keeps its price, stock and details', async () => {
    const text = await read(`<div class="product"><h1>Ferries</h1><div class="price">£24.50</div>
      <div class="stock">3 in stock</div><button>Add to basket</button><div class="description">${paragraphs(4)}</div>
      <table><tr><th>Length<td>2 m<tr><th>Wood<td>Ash</table></div>`);
    expect(text).toMatch(/£24\.50.*3 in stock.*Paragraph 4.*Ash/s);
  });

  it.each(['post', 'comment'])('a thread keeps each %s, and who wrote it', async (name) => {
    const post = (n) =>
      `<div class="${name}"><div class="author"><a href="/u${n}">sailor${n}</a></div><div class="body">${n === 3 ? '<p>No.</p>' : paragraphs(2)}</div></div>`;
    const text = await read(`<h1>Ferries</h1><div class="thread">${times(6, post)}</div>`);
    expect(text.match(/sailor\d/g)).toHaveLength(6);
    expect(text.match(/Paragraph/g)).toHaveLength(10);
    expect(text).toContain('No.');
  });

  it.each(['main', 'div'])('a manual in a %s keeps code, tables and notes', async (tag) => {
    const code =
      '<pre><code class="language-py"><span class="comment"># sum</span>\nif a &lt; b:\n    run_it()</code></pre>';
    const table =
      '<table><tr><th>Flag<th>Means<tr><td rowspan=2><code>-a|-b</code><td>All<tr><td>Any</table>';
    const note = '<aside class="sidebar"><p>Since 2.1</p></aside>';
    const text = await read(`<${tag}>${paragraphs(5)}${note}${code}${table}</${tag}>`);
    expect(text).toContain('```py\n# sum\nif a < b:\n    run_it()\n```');
    expect(text).toContain('| Flag | Means |\n| --- | --- |\n| `-a\\|-b` | All |\n| `-a\\|-b` | Any |');
    expect(text).toContain('Since 2.1');
  });

  it.each([
    ['amid the text', amid],
    ['alone', (part) => `<h1>Ferries</h1>${part}`],
  ])('a frame %s keeps its link', async (_where, place) => {
    expect(await read(place('<div><iframe src="/fares"></iframe></div>'))).toContain(
      '(https://a.example/fares)',
    );
  });

  it.each([
    '<nav><a href="?p=1">Back</a> <a rel="next" href="?p=3">On</a></nav>',
    '<div><a href="?p=1">« Newer posts</a> <a href="?p=3">Older posts »</a></div>',
    '<nav aria-label="Pagination"><a href="?p=1">1</a> <b>2</b> <a href="?p=3">3</a> <a href="?p=9">9</a></nav>',
    '<ul class="pager"><li><a href="?p=1">1</a><li class="active"><a href="?p=2">2</a><li><a href="?p=3">3</a></ul>',
    '<ul class="pagination"><li class="next"><a href="?p=3"><svg></svg></a></ul>',
    '<nav><a href="?p=3" aria-label="Next page">›</a></nav>',
    '<nav><a href="?p=3">下一页</a></nav>',
    '<link rel="next" href="?p=3">',
  ])('a list keeps the way to its next page in %s', async (pager) => {
    const list = times(
      8,
      (n) => `<article><h2><a href="p${n}">Route ${n}</a></h2>${paragraphs(2)}</article>`,
    );
    expect((await read(list + pager)).match(/\]\(https:\/\/a\.example\/docs\/page\?p=3\)/g)).toHaveLength(1);
  });
});

it("takes a restaurant's menu for content", async () => {
  const { text } = await readHtml(framed('<div id="menu"><p>Soup, 4.50</p></div>'), false);
  expect(text).toBe('# Ferries\n\nSoup, 4.50');
});

it('shows a page that is all furniture', async () => {
  expect((await readHtml('<nav><a href="/a">Tides</a></nav>', false)).text).toBe(
    '[Tides](https://a.example/a)',
  );
});

it('takes only the furniture from a page that is too long to score', async () => {
  const { text } = await readHtml(
    framed(times(51, () => `<div>${times(1000, () => '<p>x</p>')}</div>`)),
    false,
  );
  expect(text.match(/x/g)).toHaveLength(51_000);
  expect(text).not.toContain('FURNITURE');
});
