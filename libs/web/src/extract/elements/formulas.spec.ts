import { itReads } from '@test/support/html';

const power = '<msup><mi>x</mi><mn>2</mn></msup>';
const annotated = (tex, encoding = 'application/x-tex') =>
  `<math><semantics>${power}<annotation encoding="${encoding}">${tex}</annotation></semantics></math>`;
const row = (...cells) => `<mtr>${cells.map((cell) => `<mtd><mn>${cell}</mn></mtd>`).join('')}</mtr>`;

describe('MathML', () =>
  itReads([
    ['a power', '<math><msup><mn>10</mn><mn>5</mn></msup></math>', '$10^{5}$'],
    [
      'a fraction',
      '<math><mfrac><mn>1</mn><msqrt><mi>n</mi></msqrt></mfrac></math>',
      '$\\frac{1}{\\sqrt{n}}$',
    ],
    ['a root', '<math display="block"><mroot><mn>8</mn><mn>3</mn></mroot></math>', '$$\\sqrt[3]{8}$$'],
    [
      'a matrix',
      `<math><mo>[</mo><mtable>${row(1, 2)}${row(3, 4)}</mtable><mo>]</mo></math>`,
      '$\\begin{bmatrix} 1 & 2 \\\\ 3 & 4 \\end{bmatrix}$',
    ],
    [
      'a prefix',
      '<p><mml:math><mml:msub><mml:mi>a</mml:mi><mml:mn>1</mml:mn></mml:msub></mml:math>',
      '$a_{1}$',
    ],
    ['TeX in alttext', `<math alttext="x^2">${power}</math>`, '$x^2$'],
    ['a comment in its TeX', annotated('a % first\n+ 5\\%'), '$a + 5\\%$'],
    ['a hidden part', '<math><mi>x</mi><mtext hidden>note</mtext></math>', '$x$'],
    ['a note in alttext', `<math alttext="No text">${power}</math>`, '$x^{2}$'],
    ['an annotation that is not TeX', annotated('x sup 2', 'StarMath'), '$x^{2}$'],
    ['a broken formula', '<math><mfrac><mn>1</mn><mn>2</mn><mn>3</mn></mfrac></math>', '$1 2 3$'],
  ]));

describe('typeset formulas, once each', () =>
  itReads([
    [
      'KaTeX',
      `<span class="katex"><span class="katex-mathml">${annotated('x^2')}</span><span class="katex-html">x2</span></span>`,
      '$x^2$',
    ],
    [
      'Wikipedia',
      `<span class="mwe-math-element"><span style="display: none">${annotated('{\\displaystyle x^2}')}</span><img alt="x^2" src="f.svg"></span>`,
      '$x^2$',
    ],
    ['a TeX script', '<p>So <script type="math/tex">a < b</script> holds', 'So $a < b$ holds'],
    ['a MathML script', `<p><script type="math/mml"><math>${power}</math></script>`, '$x^{2}$'],
    [
      'MathJax 2',
      `<span class="MathJax_Preview">x2</span><div class="MathJax_Display"><span class="MathJax">x2<math>${power}</math></span></div>
      <script type="math/tex; mode=display">x^2</script>`,
      '$$x^2$$',
    ],
    [
      'two scripts in a row',
      '<p><script type="math/tex">a</script> <script type="math/tex">b</script>',
      '$a$ $b$',
    ],
    [
      'MathJax 3',
      `<p><mjx-container><mjx-math>x2</mjx-math><mjx-assistive-mml><math>${power}</math></mjx-assistive-mml></mjx-container>`,
      '$x^{2}$',
    ],
    ['a picture', '<img class="latex" alt="e^x" src="f.png">', '$e^x$'],
  ]));

describe('formulas that are only drawn', () => {
  const glyph = (tag, code) => `<g data-mml-node="${tag}"><path data-c="${code}" d="M0 0"></path></g>`;
  const letter = (tag, code) => `<mjx-${tag}><mjx-c class="mjx-c${code}"></mjx-c></mjx-${tag}>`;
  const stack = (...parts) =>
    `<span class="vlist-t"><span class="vlist">${parts.map((part) => `<span>${part}</span>`).join('')}</span></span>`;
  itReads([
    [
      "MathJax's SVG",
      `<p><mjx-container jax="SVG"><svg><g data-mml-node="math"><g data-mml-node="msubsup">${glyph('mi', '1D465')}${glyph('mn', 32)}${glyph('mn', 31)}</g></g></svg></mjx-container>`,
      '$x_{1}^{2}$',
    ],
    [
      "MathJax's HTML",
      `<p><mjx-container jax="CHTML"><mjx-math><mjx-mroot>${letter('mn', 33)}<mjx-surd>${letter('mo', '221A')}</mjx-surd>${letter('mn', 38)}</mjx-mroot></mjx-math></mjx-container>`,
      '$\\sqrt[3]{8}$',
    ],
    [
      "KaTeX's HTML",
      `<span class="katex"><span aria-hidden="true"><span class="mfrac">${stack(2, '', 1)}</span><span class="msupsub">${stack('n')}</span></span></span>`,
      '$\\frac{1}{2}^{n}$',
    ],
  ]);
});
