import { paragraphs } from '@test/support/pages';
import { framed, readHtml, times } from '@test/support/html';

const extract = (html) => readHtml(html, false);
const textOf = async (html) => (await extract(html)).text;

it.each([
  ['no html or body', '<title>T</title>Loose <b>text</b>', '# T\n\nLoose **text**'],
  ['text after the end', '<html><body><p>One</p></body></html><p>Two', 'One\n\nTwo'],
  ['capitals', '<P><A HREF="/x?a=1&amp;b=2">Go</A>', '[Go](https://a.example/x?a=1&b=2)'],
  ['a self-closed script', '<script src="a.js"/><script>a()</script><p>After</p>', 'After'],
  ['a base', '<base href="/v2/"><a href="x">Go</a>', '[Go](https://a.example/v2/x)'],
  ['links that lead nowhere', '<a href="javascript:go()">Go</a> <a href="#top">up</a>', 'Go up'],
  ['data URIs', '<img alt="Map" src="data:image/png;base64,AAAA"> <a href="data:,x">file</a>', 'Map file'],
  ['an image', '<img alt="Map" src="m.png">', '![Map](https://a.example/docs/m.png)'],
  ['nested lists', '<ol start="9"><li>a<ul><li>b</ul><li>c</ol>', '9. a\n   - b\n10. c'],
  ['a fence in code', '<pre>```\na</pre>', '````\n```\na\n````'],
  ['a table for layout', '<table><tr><td><p>Left</p><td><p>Right</p></table>', 'Left\n\nRight'],
  [
    'deep nesting',
    `${'<div>'.repeat(5000)}<p>Deep <a href="/x">down</a></p>`,
    'Deep [down](https://a.example/x)',
  ],
  ['a formula', '<math><mi>x</mi><annotation>x^2</annotation></math><b aria-hidden="true">x2</b>', '$x^2$'],
  ['an open dialog', '<div aria-hidden="true"><h1>Fares</h1></div><p role="dialog">Cookies?</p>', '# Fares'],
  ['a closed tab', '<div role="tabpanel" hidden><p>Windows</p></div>', 'Windows'],
])('reads a page with %s', async (_kind, html, markdown) => expect(await textOf(html)).toBe(markdown));

it('leaves out what a reader would not see', async () => {
  const html = `<p>Seen\u{e0041}</p><!-- x --><p hidden>x</p><div style="DISPLAY: none"><p>x</p></div>
    <p aria-hidden="true">x</p><p style="visibility:hidden">x</p><p style="font-size:0px">x</p>
    <template>x</template><style>x{}</style><script>x</script><p style="font-size:0.9em">Small</p>`;
  expect(await textOf(html)).toBe('Seen\n\nSmall');
});

it.each([
  ['required', '<title>App</title><div id="root"></div><script src="app.js"></script>'],
  ['required', '<div id="app">Loading…</div><script src="app.js"></script>'],
  ['required', '<noscript>You need to enable JavaScript.</noscript>'],
  ['likely', framed('<h1>Shop</h1><div id="app"></div><script src="app.js"></script>')],
  [
    'likely',
    `<nav>${times(40, (n) => `<a href="/${n}">Section ${n}</a>`)}</nav><main></main><script></script>`,
  ],
  ['likely', '<p>Please enable JavaScript to continue.</p><script src="app.js"></script>'],
  [undefined, '<p>Back at five.</p><script src="analytics.js"></script>'],
  [undefined, `${paragraphs(3)}<noscript>Enable JavaScript for comments.</noscript><div id="app"></div>`],
  [undefined, `<div id="app"></div><noscript>${paragraphs(5)}</noscript><script src="app.js"></script>`],
])('judges the need of JavaScript as %s (%#)', async (need, html) => {
  expect((await extract(html)).javascript).toBe(need);
});
