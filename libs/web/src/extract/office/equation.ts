import { child, childrenOf, descendants, valueAt, type Xml } from './xml';

/** An equation of Word or PowerPoint on one line, such as `x = (-b ± sqrt(b^2 - 4ac))/(2a)`. */
export function equationText(node: Xml | undefined): string {
  if (!node) return '';
  const part = (name: string) => equationText(child(node, name));
  const script = (sign: string, name: string) => {
    const text = part(name);
    return text && sign + grouped(text);
  };
  const setting = (name: string) => valueAt(node, `${node.name}Pr`, name);
  const each = (parent: Xml, separator: string) => childrenOf(parent, 'e').map(equationText).join(separator);
  switch (node.name) {
    case 't':
      return node.text;
    case 'del':
      return '';
    case 'f':
      return `${grouped(part('num'))}${setting('type') === 'noBar' ? ' choose ' : '/'}${grouped(part('den'))}`;
    case 'sSup':
    case 'sSub':
    case 'sSubSup':
      return part('e') + script('_', 'sub') + script('^', 'sup');
    case 'sPre':
      return `${script('_', 'sub')}${script('^', 'sup')} ${part('e')}`;
    case 'rad': {
      const degree = part('deg');
      return degree ? `root(${degree}, ${part('e')})` : `sqrt(${part('e')})`;
    }
    case 'nary':
      return `${setting('chr') ?? '∫'}${script('_', 'sub')}${script('^', 'sup')} ${part('e')}`;
    case 'd':
      return (setting('begChr') ?? '(') + each(node, setting('sepChr') ?? '|') + (setting('endChr') ?? ')');
    case 'func':
      return `${part('fName')} ${part('e')}`;
    case 'limLow':
      return part('e') + script('_', 'lim');
    case 'limUpp':
      return part('e') + script('^', 'lim');
    case 'acc':
      return grouped(part('e')) + (setting('chr') ?? '\u0302');
    case 'bar':
      return `bar(${part('e')})`;
    case 'm':
      // PowerPoint wraps a whole equation in an element of the same name as a matrix.
      if (!child(node, 'mr')) break;
      return `[${childrenOf(node, 'mr')
        .map((row) => each(row, ', '))
        .join('; ')}]`;
    case 'eqArr':
      return each(node, '; ');
    case 'oMathPara':
      return descendants(node, 'oMath').map(equationText).join('; ');
  }
  // Parts that stand side by side must not run together, as in `1/2` before `x`.
  return node.children.reduce((text, next, index) => {
    const piece = equationText(next);
    const follows = /^(?:f|sSup|sSub|sSubSup)$/.test(node.children[index - 1]?.name ?? '');
    const mayJoin = (follows || (next.name === 'f' && text !== '')) && /^[\p{L}\p{N}]/u.test(piece);
    return mayJoin ? `${text} ${piece}` : text + piece;
  }, '');
}

function grouped(text: string): string {
  return /^(?:[\d.]+|.|\([^()]*\))$/u.test(text) ? text : `(${text})`;
}
