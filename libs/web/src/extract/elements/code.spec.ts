import { itReads, readHtml } from '@test/support/html';

const LINES = ['if a:', '', '  1'];
const lines = (make, between = '') => LINES.map((line, index) => make(line, index + 1)).join(between);
const CODE = LINES.join('\n');

it.each([
  [
    "Pygments' table",
    `<table class="highlighttable"><tr><td class="linenos"><pre>1\n2\n3</pre><td class="code"><pre>${CODE}</pre></table>`,
  ],
  ["Pygments' spans", `<pre>${lines((line, n) => `<span class="linenos">${n}</span>${line}\n`)}</pre>`],
  [
    'Rouge',
    `<pre><code><table><tbody><tr><td class="gutter gl"><pre class="lineno">1\n2\n3\n</pre></td><td class="code"><pre>${CODE}\n</pre></td></tr></tbody></table></code></pre>`,
  ],
  [
    "Chroma's table",
    `<table><tr><td><pre><code>1\n2\n3\n</code></pre></td>\n<td><pre><code>${CODE}</code></pre></td></tr></table>`,
  ],
  [
    "Chroma's spans",
    `<pre>${lines((line, n) => `<span class="line"><span class="ln">${n}</span><span class="cl">${line}\n</span></span>`)}</pre>`,
  ],
  [
    'Hexo',
    `<table><tr><td class="gutter"><pre>${lines((_, n) => `<span class="line">${n}</span><br>`)}</pre><td class="code"><pre>${lines((line) => `<span class="line">${line}</span><br>`)}</pre></table>`,
  ],
  [
    'SyntaxHighlighter',
    `<table><tr><td class="gutter">${lines((_, n) => `<div class="line">${n}</div>`)}<td class="code"><div>${lines((line) => `<div class="line"><code>${line.replaceAll(' ', '&nbsp;')}</code></div>`)}</div></table>`,
  ],
  [
    'highlight.js',
    `<pre><code><table class="hljs-ln">${lines((line, n) => `<tr><td class="hljs-ln-line hljs-ln-numbers"><div data-line-number="${n}"></div></td><td class="hljs-ln-line hljs-ln-code">${line}</td></tr>`)}</table></code></pre>`,
  ],
  [
    'Prism',
    `<pre class="line-numbers"><code>${CODE}<span class="line-numbers-rows"><span></span></span></code></pre>`,
  ],
  [
    'a gist',
    `<table class="highlight">${lines((line, n) => `<tr>\n <td class="blob-num" data-line-number="${n}"></td>\n <td class="blob-code">${line || '\n'}</td>\n</tr>`, '\n')}</table>`,
  ],
  [
    'Shiki',
    `<div><pre>${lines((line) => `<span class="line">${line}</span>`, '\n')}</pre><div class="line-numbers-wrapper">1<br>2<br>3</div></div>`,
  ],
  [
    'a div for each line',
    `<pre>${lines((line, n) => `<div><span class="select-none">${n}</span><div>${line}</div></div>`)}</pre>`,
  ],
  [
    'numbers with no name',
    `<pre>${lines((line, n) => `<div><span class="c7">${n}</span><span>${line}</span></div>`)}</pre>`,
  ],
  [
    'numbers with no name and no lines',
    `<pre>${lines((line, n) => `<a href="#L${n}">${n}</a>${line}\n`)}</pre>`,
  ],
  ['a column of numbers', `<div class="gutter"><pre>1\n2\n3</pre></div><div><pre>${CODE}</pre></div>`],
  [
    'Doxygen',
    `<div class="fragment">${lines((line, n) => `<div class="line"><span class="lineno">  ${n}</span>${line}</div>`, '\n ')}</div>`,
  ],
  [
    'a row for each line',
    `<table class="code">${lines((line, n) => `<tr><td class="num">${n}<td><code>${line}</code>`)}</table>`,
  ],
  [
    'an editor',
    `<div class="cm-content">${lines((line) => `<div class="cm-line">${line || '<br>'}</div>`)}</div>`,
  ],
])('reads the code of %s, without line numbers', async (_kind, html) => {
  expect((await readHtml(html)).text).toBe(`\`\`\`\n${CODE}\n\`\`\``);
});

itReads([
  [
    'numbers that are output',
    '<pre><span class="mi">1</span> a\n<span class="mi">2</span> b</pre>',
    '```\n1 a\n2 b\n```',
  ],
  [
    'a block of only numbers',
    '<pre class="line-numbers"><code class="line-numbers">42</code></pre>',
    '```\n42\n```',
  ],
  ['a language in an attribute', '<pre data-lang="sh">ls<button>Copy</button></pre>', '```sh\nls\n```'],
  [
    'a numbered table of data',
    '<table><tr><td>1<td><code>a</code><tr><td>2<td><code>b</code></table>',
    '| 1 | `a` |\n| --- | --- |\n| 2 | `b` |',
  ],
]);
