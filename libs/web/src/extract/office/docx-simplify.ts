import { collapseSpaces } from '@world/common';
import { asProse } from '../prose';
import type { ParagraphStyles } from './docx-styles';
import { equationText } from './equation';
import { type Graphic, paragraphText } from './graphics';
import { child, childrenOf, descendants, element, toXml, valueAt, type Xml } from './xml';

/** Opens the text of a list item that has its own label, and so needs no bullet. It is a Unicode noncharacter. */
export const LABELLED = '\ufdd0';
export const DEEPEST_HEADING = 6;

/** Of a run's formatting, only this changes what it says. */
const MEANINGFUL_FORMATS = /^(?:b|i|strike|vertAlign)$/;
/** Elements that mammoth would drop together with their text. */
const WRAPPERS = /^(?:fldSimple|dir|bdo|rubyBase)$/;

const run = (text: string) => element('w:r', {}, [element('w:t', {}, [], text)]);
const styled = (style: string) => element('w:pStyle', { 'w:val': style });

export function paragraph(text: string, style?: string): Xml {
  return element('w:p', {}, [element('w:pPr', {}, style ? [styled(style)] : []), run(text)]);
}

/**
 * Rewrites what mammoth would lose as plain runs and paragraphs: the numbers of clauses, equations, text boxes and
 * charts. Headings get the styles `Heading1` and so on, and list items `Item0` and so on.
 */
export class Simplifier {
  /** What floats beside the current paragraph, and will follow it. */
  private floating: Xml[] = [];
  /** The tables in the cells of the current table, which will follow it. */
  private innerTables?: Xml[];
  private innerTableCount = 0;

  constructor(
    private readonly styles: ParagraphStyles,
    private readonly graphics: Map<Xml, Graphic | undefined>,
  ) {}

  contentOf(node: Xml | undefined): Xml[] {
    return node?.children.flatMap((each) => this.simplify(each)) ?? [];
  }

  private simplify(node: Xml): Xml[] {
    switch (node.name) {
      case 'p':
        return this.paragraph(node);
      case 'tbl':
        return this.table(node);
      case 'r':
        return this.run(node);
      case 'rPr': {
        const children = node.children.filter(({ name }) => MEANINGFUL_FORMATS.test(name));
        return children.length > 0 ? [{ ...node, children }] : [];
      }
      case 'oMath':
      case 'oMathPara':
        return [run(equationText(node))];
      case 'AlternateContent':
        // Each alternative says the same.
        return this.contentOf(node.children[0]);
      case 'drawing':
      case 'pict':
      case 'object':
        return this.drawing(node);
      case 'ruby':
        return this.contentOf(child(node, 'rubyBase'));
      case 'ptab':
      case 'cr':
        return [element('w:tab')];
      case 'altChunk':
        return [paragraph('[An embedded document is not shown.]')];
      case 'del':
      case 'moveFrom':
        // Only the mark of a deleted paragraph or row is of use, and that is empty.
        return node.children.length > 0 ? [] : [node];
      case 'bookmarkStart':
      case 'softHyphen':
        return [];
      default:
        return WRAPPERS.test(node.name)
          ? this.contentOf(node)
          : [{ ...node, children: this.contentOf(node) }];
    }
  }

  private paragraph(node: Xml): Xml[] {
    const settings = child(node, 'pPr');
    const deletion = child(settings, 'rPr', 'del') ?? child(settings, 'rPr', 'moveFrom');
    const item = deletion ? undefined : this.styles.nextItem(settings);
    const heading = this.styles.headingLevel(settings);
    const style = heading ? `Heading${Math.min(heading, DEEPEST_HEADING)}` : item && `Item${item.depth}`;
    const marks = deletion ? [element('w:rPr', {}, [element('w:del')])] : style ? [styled(style)] : [];
    const label = item?.label ? [run(`${heading ? '' : LABELLED}${item.label} `)] : [];

    const outer = this.floating;
    const floating = (this.floating = []);
    const content = node.children.flatMap((each) => (each === settings ? [] : this.simplify(each)));
    this.floating = outer;
    const runs = joinRuns([...label, ...content]);
    const opening = heading ? undefined : child(runs[0], 't');
    if (opening) opening.text = asProse(opening.text);
    return [element('w:p', {}, [element('w:pPr', {}, marks), ...runs]), ...floating];
  }

  /** A Markdown table cannot hold another. One that has a single row or column is only a frame, and needs no columns. */
  private table(node: Xml): Xml[] {
    const outer = this.innerTables;
    const name = outer && `Inner table ${++this.innerTableCount}`;
    const rows = childrenOf(node, 'tr');
    const hasColumns = rows.length > 1 && rows.some((row) => childrenOf(row, 'tc').length > 1);
    const inner = (this.innerTables = hasColumns ? [] : undefined);
    const blocks = [{ ...node, children: this.contentOf(node) }, ...(inner ?? [])];
    this.innerTables = outer;
    if (!outer) return blocks;
    for (const block of [paragraph(`${name}:`), ...blocks]) outer.push(block);
    return [paragraph(`[${name}]`)];
  }

  private run(node: Xml): Xml[] {
    const hiding = child(node, 'rPr', 'vanish');
    if (hiding && !/^(?:0|false|off)$/.test(valueAt(hiding) ?? '') && child(node, 't')) return [];
    const choices = descendants(child(node, 'fldChar', 'ffData', 'ddList'), 'listEntry');
    const chosen = valueAt(choices[Number(valueAt(node, 'fldChar', 'ffData', 'ddList', 'result') ?? 0)]);
    return [element(node.tag, {}, this.contentOf(node)), ...(chosen ? [run(chosen)] : [])];
  }

  private drawing(node: Xml): Xml[] {
    const boxes = descendants(node, 'txbxContent').flatMap((box) => this.contentOf(box));
    const graphic = this.graphics.get(descendants(node, 'graphicData')[0]!);
    for (const block of graphic ? [paragraph(graphic.caption), table(graphic.rows)] : boxes) {
      this.floating.push(block);
    }
    if (graphic || boxes.length > 0) return [];

    const { descr, title } = descendants(node, 'docPr')[0]?.attributes ?? {};
    const words = collapseSpaces(descr || title || paragraphText(node));
    const isPicture = words || descendants(node, 'blip').length + descendants(node, 'imagedata').length > 0;
    const kind = node.name === 'object' ? 'Embedded object' : 'Picture';
    return isPicture ? [element('w:t', {}, [], words ? `[${kind}: ${words}]` : `[${kind}]`)] : [];
  }
}

/** Word cuts text into a new run at every edit, and mammoth's time and memory grow with their number. */
function joinRuns(nodes: Xml[]): Xml[] {
  const joined: Xml[] = [];
  let lastFormat: string | undefined;
  for (const node of nodes) {
    const [text, settings] = [child(node, 't'), child(node, 'rPr')];
    const isPlain = node.name === 'r' && text && node.children.length === (settings ? 2 : 1);
    const format = isPlain ? (settings ? toXml(settings) : '') : undefined;
    if (isPlain && format === lastFormat) child(joined.at(-1), 't')!.text += text.text;
    else joined.push(node);
    lastFormat = format;
  }
  return joined;
}

function table(rows: string[][]): Xml {
  const cell = (text: string) => element('w:tc', {}, [paragraph(text)]);
  return element(
    'w:tbl',
    {},
    rows.map((row) => element('w:tr', {}, row.map(cell))),
  );
}
