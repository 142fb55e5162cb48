import { readHtml } from '@test/support/html';
import { paragraphs } from '@test/support/pages';

async function lineAt(name, html, all = true) {
  const { text, anchors } = await readHtml(
    `<title>Guide</title><p>Bell\u0007\u{e0041}s</p>${html}<p>End</p>`,
    all,
  );
  expect(text).not.toMatch(/[^\P{Cc}\n]/u);
  return anchors.has(name) ? text.slice(anchors.get(name)).split('\n')[0] : undefined;
}

it.each([
  ['a heading', '<h2 id="x">Tides</h2>', '## Tides'],
  ['a section', '<section id="x">\n<h2>Tides</h2></section>', '## Tides'],
  ['an empty span before a heading', '<p>Before<span id="x"></span></p><h2>Tides</h2>', '## Tides'],
  ['a named anchor', '<a name="x"></a><h2>Tides</h2>', '## Tides'],
  ['a hidden anchor', '<a id="x" hidden></a><h2>Tides</h2>', '## Tides'],
  ['a permalink', '<h2>Tides<a id="x" href="#x">¶</a></h2>', '## Tides'],
  ['a link after a heading', '<div><h2>Tides</h2><a id="x" href="#x"><svg></svg></a></div>', '## Tides'],
  ['a term', '<dl><dt id="x"><code>ebb</code><dd>Out</dl>', '`ebb`'],
  ['a word', '<p>At <b id="x">low</b> water', 'At **low** water'],
  ['an item', '<ol><li>a<li id="x">b</ol>', '2. b'],
  ['a row', '<table><tr><th>A<tr id="x"><td>1</table>', '| 1 |'],
  ['a block of code', '<pre id="x" class="language-sh">  a\nb</pre>', '```sh'],
  ['a line of code', '<pre>a\n<span id="x">  b</span></pre>', '  b'],
  ['a formula', '<div><math id="x"><mi>y</mi></math></div>', '$y$'],
  ['a figure', '<figure id="x"><img alt="Map" src="/m"></figure>', '![Map](https://a.example/m)'],
  ['the heading that became the title', '<h1 id="x">Guide</h1>', '# Guide'],
  ['the first of two', '<p id="x">One</p><p id="x">Two</p>', 'One'],
  ['nothing that is hidden', '<p id="x" hidden>One</p>', undefined],
])('finds %s', async (_kind, html, line) => expect(await lineAt('x', html)).toBe(line));

it('finds what is in the main content, and not what was left out', async () => {
  const html = `<nav id="menu"><a href="/">Home</a></nav><main>${paragraphs(5)}<a name="x"></a><h2>Tides</h2>${paragraphs(5)}</main>`;
  expect(await lineAt('x', html, false)).toBe('## Tides');
  expect(await lineAt('menu', html, false)).toBeUndefined();
});

it('gives the same text with ids as without', async () => {
  const html = `<ul><li ID><input type="checkbox"><p ID>Oil</p></ul><p><b ID>a</b><b ID>b</b><i ID>.</i> <i><code ID>c</code></i></p>
    <dl><dt ID>T<dd ID><pre ID>x</pre></dl><a href="/x"><h2 ID>H</h2></a><a ID href="/y"><img ID alt="" src="i.png"></a>`;
  const withIds = await readHtml(html.replaceAll('ID', 'id="x"'));
  expect(withIds.text).toBe((await readHtml(html.replaceAll('ID', ''))).text);
});

it('finds each of 5,000', async () => {
  const html = Array.from({ length: 5000 }, (_, n) => `<p id="p${n}">Line ${n}</p>`).join('');
  const { text, anchors } = await readHtml(html);
  expect([...anchors].filter(([name, at]) => text.startsWith(`Line ${name.slice(1)}`, at))).toHaveLength(
    5000,
  );
});
