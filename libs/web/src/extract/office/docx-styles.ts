import { child, childrenOf, prefixed, valueAt, type Xml } from './xml';

/** Word's own limits: nine levels, and labels that count to 32,767. */
const DEEPEST_LEVEL = 8;
const LARGEST_NUMBER = 32_767;
const LONGEST_LABEL = 100;
const LONGEST_INHERITANCE = 20;
const ROMAN = Object.entries({
  m: 1000,
  cm: 900,
  d: 500,
  cd: 400,
  c: 100,
  xc: 90,
  l: 50,
  xl: 40,
  x: 10,
  ix: 9,
  v: 5,
  iv: 4,
  i: 1,
});

interface ListItem {
  /** From 0. */
  depth: number;
  /** Such as `4.2` or `(a)`. A bullet has none. */
  label?: string;
}

interface List {
  /** Lists with the same definition go on counting from each other. */
  definition: string | undefined;
  levels: (Xml | undefined)[];
  /** The numbers at which its levels start anew, until they have been used. */
  restarts: (string | undefined)[];
}

const byAttribute = (nodes: Xml[], name: string) =>
  new Map(nodes.map((node) => [prefixed(node, name), node]));

/** Tells headings and list items by their settings. Paragraphs must come in order, since items are counted. */
export class ParagraphStyles {
  private readonly styles: Map<string | undefined, Xml>;
  private readonly lists = new Map<string | undefined, List>();
  private readonly counters = new Map<string | undefined, number[]>();

  constructor(styles: Xml | undefined, numbering: Xml | undefined) {
    this.styles = byAttribute(childrenOf(styles, 'style'), 'styleId');
    const definitions = byAttribute(childrenOf(numbering, 'abstractNum'), 'abstractNumId');
    const levelsOf = new Map(
      [...definitions].map(([id, node]) => [id, byAttribute(childrenOf(node, 'lvl'), 'ilvl')]),
    );
    const byListStyle = new Map([...definitions].map(([id, node]) => [valueAt(node, 'styleLink'), id]));
    const linkOf = new Map([...definitions].map(([id, node]) => [id, valueAt(node, 'numStyleLink')]));
    for (const list of childrenOf(numbering, 'num')) {
      const own = valueAt(list, 'abstractNumId');
      const definition = linkOf.get(own) ? byListStyle.get(linkOf.get(own)) : own;
      const overrides = byAttribute(childrenOf(list, 'lvlOverride'), 'ilvl');
      const each = Array.from({ length: DEEPEST_LEVEL + 1 }, (_, level) => `${level}`);
      this.lists.set(prefixed(list, 'numId'), {
        definition,
        levels: each.map(
          (level) => child(overrides.get(level), 'lvl') ?? levelsOf.get(definition)?.get(level),
        ),
        restarts: each.map((level) => valueAt(overrides.get(level), 'startOverride')),
      });
    }
  }

  /** From 1. */
  headingLevel(settings: Xml | undefined): number | undefined {
    const names = [
      valueAt(settings, 'pStyle'),
      ...this.stylesOf(settings).map((style) => valueAt(style, 'name')),
    ];
    const outline = this.setting(settings, 'outlineLvl');
    if (outline) return Number(outline) <= DEEPEST_LEVEL ? Number(outline) + 1 : undefined;
    const named = names.map((name) => /^(?:title|heading ?([1-9]))$/i.exec(name ?? '')).find(Boolean);
    return named ? Number(named[1] ?? 1) : undefined;
  }

  nextItem(settings: Xml | undefined): ListItem | undefined {
    const list = this.lists.get(this.setting(settings, 'numPr', 'numId') ?? '');
    const level = Number(this.setting(settings, 'numPr', 'ilvl') ?? 0);
    const definition = list?.levels[level];
    if (!list || !definition) return undefined;

    const startOf = (level: number) => Number(valueAt(list.levels[level], 'start') ?? 1);
    const counts = (this.counters.get(list.definition) ?? []).slice(0, level + 1);
    counts[level] = Number(list.restarts[level] ?? (counts[level] ?? startOf(level) - 1) + 1);
    list.restarts[level] = undefined;
    this.counters.set(list.definition, counts);
    // Word's styles "List Bullet 2" and the like are lists of their own, which are only indented further.
    const styleName = valueAt(this.stylesOf(settings)[0], 'name') ?? '';
    const depth = Math.max(level, Number(/^List \w+ ([2-5])$/i.exec(styleName)?.[1] ?? 1) - 1);
    if (valueAt(definition, 'numFmt') === 'bullet') return { depth };

    const template = (valueAt(definition, 'lvlText') ?? `%${level + 1}.`).slice(0, LONGEST_LABEL);
    const label = template.replace(/%([1-9])/g, (_, digit: string) => {
      const shown = Number(digit) - 1;
      const format = child(definition, 'isLgl') ? 'decimal' : valueAt(list.levels[shown], 'numFmt');
      return spell((counts[shown] ??= startOf(shown)), format);
    });
    return label.trim() ? { depth, label } : undefined;
  }

  /** The paragraph's own, or else that of its style, or of a style on which that is based. */
  private setting(settings: Xml | undefined, ...path: string[]): string | undefined {
    const sources = [settings, ...this.stylesOf(settings).map((style) => child(style, 'pPr'))];
    return sources.map((source) => valueAt(source, ...path)).find((value) => value !== undefined);
  }

  private stylesOf(settings: Xml | undefined): Xml[] {
    const chain: Xml[] = [];
    let style = this.styles.get(valueAt(settings, 'pStyle') ?? '');
    while (style && chain.push(style) < LONGEST_INHERITANCE) {
      style = this.styles.get(valueAt(style, 'basedOn') ?? '');
    }
    return chain;
  }
}

function spell(number: number, format = 'decimal'): string {
  if (format === 'none') return '';
  if (format === 'decimalZero') return `${number}`.padStart(2, '0');
  if (!(number >= 1 && number <= LARGEST_NUMBER) || !/^(?:upper|lower)(?:Roman|Letter)$/.test(format)) {
    return `${number}`;
  }
  const text = format.endsWith('Roman')
    ? roman(number)
    : String.fromCharCode(97 + ((number - 1) % 26)).repeat(Math.ceil(number / 26));
  return format.startsWith('upper') ? text.toUpperCase() : text;
}

function roman(number: number): string {
  const [letters, value] = ROMAN.find(([, value]) => value <= number) ?? [];
  return value ? letters + roman(number - value) : '';
}
