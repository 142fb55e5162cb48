import { attribute, type DomElement, select, textOf } from '../dom';

/** MathJax names each part that it draws after the MathML element that the part came from. */
const MATHJAX_PART =
  /^mjx-(math|m(?:[ino]|text|row|style|frac|sqrt|root|su[bp]|subsup|under|over|underover|table|t[rd])|texatom)$/;
/** Where MathML's children are among the parts as they are drawn. A radical sign is drawn, but is no child. */
const ORDER: Record<string, Record<string, number[]>> = {
  SVG: { msubsup: [0, 2, 1], mroot: [0, 1] },
  CHTML: { msubsup: [0, 2, 1], mroot: [1, 0], mover: [1, 0], munderover: [1, 2, 0] },
};

/** Rebuilds the MathML of a formula that MathJax 3 has drawn, as SVG or as HTML, with no source beside it. */
export function mathmlOfMathJax(container: DomElement): string {
  const order = ORDER[attribute(container, 'jax')] ?? {};

  function partsOf(element: DomElement): string[] {
    if (element.localName === 'mjx-surd') return [];
    const tag =
      attribute(element, 'data-mml-node').toLowerCase() || MATHJAX_PART.exec(element.localName)?.[1];
    if (tag && /^m(?:[ino]|text)$/.test(tag)) return [`<${tag}>${charactersOf(element)}</${tag}>`];
    const children = Array.from(element.children);
    const drawn = children.filter((child) => tag !== 'msqrt' || attribute(child, 'data-mml-node') !== 'mo');
    const parts = drawn.flatMap(partsOf);
    // The base of a symbol with two limits is drawn together with the lower one.
    if (!tag || (tag === 'munder' && element.parentElement?.localName === 'mjx-box' && isInLimits(element))) {
      return parts;
    }
    const isAsScripts = attribute(element, 'limits') === 'false' || startsAbove(children[1], children[2]);
    const places = order[isAsScripts ? tag.replace('munderover', 'msubsup').replace('mover', 'msup') : tag];
    const name = /^m[a-z]+$/.test(tag) ? tag : 'mrow';
    return [`<${name}>${(places?.map((place) => parts[place]) ?? parts).join('')}</${name}>`];
  }
  return partsOf(container).join('');
}

/** In SVG, only their heights tell limits that are set beside a symbol from those set under and over it. */
function startsAbove(first?: DomElement, second?: DomElement): boolean {
  const heightOf = (part?: DomElement) =>
    Number(/translate\([-\d.]+, ?([-\d.]+)/.exec(attribute(part ?? null, 'transform'))?.[1]);
  return heightOf(first) > heightOf(second);
}

function isInLimits({ parentElement }: DomElement): boolean {
  return parentElement?.parentElement?.localName === 'mjx-munderover';
}

/** Each glyph is named by its code point, which for an italic letter is that of a mathematical symbol. */
function charactersOf(token: DomElement): string {
  const glyphs = [token, ...select(token, '*')].map((glyph) => {
    const code = /(?:^|mjx-c)([\dA-F]{2,5})\b/.exec(
      attribute(glyph, 'data-c') || attribute(glyph, 'class'),
    )?.[1];
    return code ? String.fromCodePoint(parseInt(code, 16)) : '';
  });
  return (glyphs.join('') || textOf(token))
    .normalize('NFKC')
    .replace(/[<&]/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

/** Reads a formula that KaTeX has drawn with no MathML beside it. KaTeX stacks parts from the bottom up. */
export function texOfKatex(element: DomElement): string {
  const classes = attribute(element, 'class').split(' ');
  const children = Array.from(element.children);
  const stackOf = (owner: DomElement) =>
    Array.from(owner.querySelector('.vlist')?.children ?? [], texOfKatex).filter(Boolean);

  if (classes.includes('mfrac')) return `\\frac{${stackOf(element).reverse().join('}{')}}`;
  if (classes.includes('sqrt')) {
    const [radicand, index] = children.map(texOfKatex).reverse();
    return `\\sqrt${index ? `[${index}]` : ''}{${radicand}}`;
  }
  if (classes.includes('msupsub')) {
    const [first, second] = stackOf(element);
    const reachesDown = attribute(element.firstElementChild, 'class').includes('vlist-t2');
    return second ? `_{${first}}^{${second}}` : `${reachesDown ? '_' : '^'}{${first}}`;
  }
  if (classes.includes('op-limits')) {
    const [lower, symbol, upper] = stackOf(element);
    if (symbol) return `${symbol}_{${lower}}${upper ? `^{${upper}}` : ''}`;
  }
  if (classes.includes('accent') || classes.includes('katex-accent')) {
    return `\\overset{${stackOf(element).reverse().join('}{')}}`;
  }
  if (classes.includes('mtable')) {
    const columns = children.map(stackOf).filter((column) => column.length > 0);
    const rows = columns[0]?.map((_, row) => columns.map((column) => column[row]).join(' & ')) ?? [];
    return `\\begin{matrix} ${rows.join(' \\\\ ')} \\end{matrix}`;
  }
  if (children.length > 0) return children.map(texOfKatex).join('');
  // The stroke through a sign is a glyph of KaTeX's own font.
  return element.textContent.replaceAll('\u200b', '').replaceAll('\ue020', '\\not');
}
