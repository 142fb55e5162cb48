import { attribute, type DomElement, firstAttribute, textOf, withTag } from '../dom';

export type Mark = '✓' | '✗';

const MARKS = new Map<string, Mark>([
  ...'check check2 checkmark tick yes ok done included supported available'
    .split(' ')
    .map((word) => [word, '✓'] as const),
  ...'times x xmark cross close cancel remove ban no not excluded unsupported unavailable'
    .split(' ')
    .map((word) => [word, '✗'] as const),
]);
/** The other words in an icon's name: its set, its shape and its colour. */
const FILLER =
  /^(?:fa|la|bi|mdi|ti|ph|ri|pi|bxs?|i|ico|icons?|glyphicon|dashicons|octicon|lucide|feather|tabler|heroicons?|ion|svg|is|circled?|square|sign|mark|fill(?:ed)?|solid|regular|light|fw|outlined?|line|bold|alt|o|lg|sm|small|red|green|gr[ae]y|\d*)$/;
const NAMING = ['class', 'data-icon', 'data-testid', 'data-lucide', 'data-feather', 'name', 'icon'];
/** These fonts draw a word, such as `check`, as a picture. */
const LIGATURE_FONT = /material-(?:icons|symbols)|google-symbols/;
/** Font Awesome's characters, which are in the range that Unicode leaves to fonts. */
const GLYPHS = new Map([
  ['\uf00c', 'check'],
  ['\uf00d', 'times'],
]);
const NAME_IN_SET = /^(?:fa|la|bi|mdi|ti|ph|ri|icon|glyphicon|octicon|lucide|feather)-([a-z-]{1,30})$/;

/** Whether its text is only what an icon font draws as a picture. */
export function isGlyph(element: DomElement): boolean {
  const text = element.textContent.trim();
  return /^\p{Co}$/u.test(text) || (LIGATURE_FONT.test(attribute(element, 'class')) && /^\w+$/.test(text));
}

/** What a well-known set of icons calls it, such as `lock` for `fa-lock`. */
export function nameInSet(icon: DomElement): string | undefined {
  return namesOfIcon(icon)
    .map((name) => wordsOf(NAME_IN_SET.exec(name)?.[1] ?? '').join(' '))
    .find(Boolean);
}

/**
 * Tells a tick or a cross by a class, or by the name of its file or symbol. In a cell, where little else is
 * drawn, a name such as `plan-feature--yes` will do, and a dash means no.
 */
export function markOf(icon: DomElement, isInCell: boolean): Mark | undefined {
  const marks = namesOfIcon(icon).map((name) => {
    const words = wordsOf(name);
    if (words[0] === 'not' && MARKS.has(words.at(-1)!)) return '✗';
    if (isInCell && /^(?:minus|dash|clear)$/.test(words.join())) return '✗';
    if (words.length === 1) return MARKS.get(words[0]!);
    const last = words.at(-1) ?? '';
    if (!isInCell || last === 'x') return undefined;
    return MARKS.has(last) && /^(?:not|no)$/.test(words.at(-2)!) ? '✗' : MARKS.get(last);
  });
  return marks.includes('✗') ? '✗' : marks.find(Boolean);
}

function wordsOf(name: string): string[] {
  return name
    .replace(/([a-z])([A-Z])/g, '$1-$2')
    .toLowerCase()
    .split(/[-_:]+/)
    .filter((word) => !FILLER.test(word));
}

function namesOfIcon(icon: DomElement): string[] {
  const [symbol] = icon.localName === 'svg' ? withTag(Array.from(icon.children), 'use') : [];
  const address = symbol ? firstAttribute(symbol, ['href', 'xlink:href']) : attribute(icon, 'src');
  // Norway's flag is `no.svg`.
  const file = /flag/i.test(address) ? '' : address.split('?')[0]!.split(/[/#]/).at(-1)!.split('.')[0]!;
  const glyph = icon.localName !== 'svg' && isGlyph(icon) ? textOf(icon) : '';
  return [...NAMING.map((name) => attribute(icon, name)), file, GLYPHS.get(glyph) ?? glyph]
    .join(' ')
    .split(/\s+/)
    .filter(Boolean);
}
