import { itReads, readHtml } from '@test/support/html';

const to = (label) => `[${label}](https://a.example/x)`;

describe('headings', () =>
  itReads([
    ['one that is a link', '<h2><a href="/x">Oars</a></h2>', `## ${to('Oars')}`],
    [
      'one in a link',
      '<a href="/x"><img alt="Oars" src="o.png"><h2>Oars</h2><p>Ash</p></a>',
      `## ${to('Oars')}\n\nAsh`,
    ],
    ['one in a list', '<ol><li><h2>Oars</h2><p>Ash</ol>', '## 1. Oars\n\nAsh'],
    ['one later in an item', '<ul><li><p>New</p><h2>Oars</h2></ul>', '- New\n\n## Oars'],
    ['one of two lines', '<h2><b>Ash</b><br>oars<a href="#o">¶</a></h2>', '## Ash oars'],
  ]));

describe('links', () =>
  itReads([
    ['a picture beside the label', '<a href="/x"><img alt="Oars" src="o.png">Oars</a>', to('Oars')],
    [
      'a picture and a label apart',
      '<a href="/x"><img alt="Two oars" src="o.png"></a><a href="/x">Oars</a>',
      to('Oars'),
    ],
    ['two in a row', '<a href="/x">#ash</a><a href="/x">#oak</a>', `${to('#ash')} ${to('#oak')}`],
    ['a telephone number', '<a href="tel:0123">Call us</a>', '[Call us](tel:0123)'],
    ['a telephone number that is shown', '<a href="tel:0123">0 123</a>', '0 123'],
    ['a picture alone', '<a href="/x"><img alt="Oars" src="o.png"></a>', to('Oars')],
    [
      'a link to a larger picture',
      '<a href="/l.jpg"><img alt="Oars" src="s.jpg"></a>',
      '![Oars](https://a.example/l.jpg)',
    ],
  ]));

describe('marks', () =>
  itReads([
    ['bold around paragraphs', '<b><p>One</p><p>Two</p></b>', 'One\n\nTwo'],
    [
      'bold in pieces',
      '<p><b>Har</b><b>bour</b> <b><strong>wall</strong></b><i>.</i>',
      '**Harbour** **wall**.',
    ],
    ['a paragraph of no width', '<p>One<p>\u200d<p>Two', 'One\n\nTwo'],
    ['soft hyphens', '<p>Liege&shy;platz', 'Liegeplatz'],
    ['code in code', '<p><code><i><code>n</code></i></code> <code>a`b</code>', '`n` `` a`b ``'],
  ]));

describe('lists and tables', () =>
  itReads([
    [
      'definitions',
      '<dl><dt>Bow<dd>Front<dt>Stern<dd>Back<dd>Aft</dl>',
      'Bow\n: Front\n\nStern\n: Back\n: Aft',
    ],
    ['a definition that is code', '<dl><dt>Run<dd><pre>ls</pre></dl>', 'Run\n\n```\nls\n```'],
    ['a count from nought', '<ol start="0"><li>a<li>b</ol>', '0. a\n1. b'],
    ['a list after its item', '<ul><li>a</li><ul><li>b</li></ul><li>c</li></ul>', '- a\n  - b\n- c'],
    ['columns of a layout', '<table><tr><td>Home<br>Links<td>For sale</table>', 'Home\nLinks\n\nFor sale'],
    ['a countdown', '<ol reversed><li>a<li>b</ol>', '2. a\n1. b'],
    [
      'paragraphs in a cell',
      '<table><tr><th>A<tr><td><p>One</p><p>Two.</p><p>Three</p></table>',
      '| A |\n| --- |\n| One; Two. Three |',
    ],
    [
      'text in no cell',
      '<table><caption>Fares</caption><p>In pounds</p><tr><th>A</table>',
      'Fares\n\nIn pounds\n\n| A |\n| --- |',
    ],
  ]));

it('reads a very long run of white space', async () => {
  const code = `a${' '.repeat(500_000)}b`;
  expect((await readHtml(`<pre>${code}</pre>`)).text).toBe(`\`\`\`\n${code}\n\`\`\``);
});
