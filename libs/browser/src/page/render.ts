import { collapseSpaces, fenceFor } from '@world/common';
import { cellsOf, isHeaderRow, partsOf } from './tables';
import { type Box, isBox, isText, isWidget, type TreeNode, type Widget } from './tree';
import { withoutMarks, type Sanitizer } from './sanitizer';

/** Placeholders in the rendered text. A page cannot forge them, because its control characters are dropped. */
const [ANCHOR, MARK] = ['\u0001', '\u0002'];
const FLOWING: Box['kind'][] = ['span', 'image', 'timer', 'target'];
const LONGEST = { joinedLine: 200, picture: 80, cellLines: 6, marksInLine: 12, markedLine: 700 };
const ONLY_MARK = new RegExp(`^${ANCHOR}?${MARK}\\d+${MARK}$`);
const HEADING = /^#{1,6} /;

/** The tree as Markdown, and where in it the target of the address's `#fragment` is. */
export function render(root: Box, markOf: (widget: Widget) => string | undefined, sanitizer: Sanitizer) {
  // Marks are put in last, so that laying out the text cannot alter one.
  const marks: string[] = [];
  const standInFor = (widget: Widget) => {
    const mark = markOf(widget);
    return mark && `${MARK}${marks.push(mark) - 1}${MARK}`;
  };
  const lines = new Renderer(standInFor, sanitizer).linesOf(root);
  // Once more, for a mark that a page has put together from several elements.
  const marked = withoutMarks(lines.join('\n'))
    .split('\n')
    .map((line) => withMarks(line, marks))
    .join('\n');
  const anchor = marked.indexOf(ANCHOR);
  const text = marked.replaceAll(`${ANCHOR}\n`, '').replaceAll(ANCHOR, '').trimEnd();
  return { text, anchor: anchor < 0 ? undefined : Math.min(anchor, text.length) };
}

/** A long line is broken before a mark, so that a page of the text can end there, and not inside the mark. */
function withMarks(line: string, marks: string[]): string {
  const lines = [''];
  for (const [index, part] of line.split(MARK).entries()) {
    const isMark = index % 2 === 1;
    const text = isMark ? marks[Number(part)]! : part;
    const last = lines.pop()!;
    if (isMark && last.trim() && last.length + text.length > LONGEST.markedLine) {
      lines.push(last.trimEnd(), text);
    } else lines.push(last + text);
  }
  return lines.join('\n');
}

class Renderer {
  constructor(
    private readonly markOf: (widget: Widget) => string | undefined,
    private readonly sanitizer: Sanitizer,
  ) {}

  linesOf(node: TreeNode): string[] {
    if (!isBox(node) || FLOWING.includes(node.kind)) return this.flow([node]);
    if (node.kind === 'table') return this.table(node);
    if (node.kind === 'list') return this.list(node);
    if (node.kind === 'pre') return this.code(node);
    const lines = this.flow(node.children);
    if (node.kind === 'heading') {
      const level = Math.min(Math.max(node.number ?? 2, 1), 6);
      return lines.length > 0 ? [`${'#'.repeat(level)} ${inOneLine(lines)}`] : [];
    }
    const isAcross = node.kind === 'line' || node.kind === 'row';
    const fits = lines.length <= node.children.length && lines.join(' ').length <= LONGEST.joinedLine;
    const isPlain = !lines.some((line) => /^(?:#{1,6} |- |\| |```)/.test(line));
    return isAcross && fits && isPlain && lines.length > 1 ? [lines.join(' ')] : lines;
  }

  private flow(nodes: TreeNode[], keepsSpacing = false): string[] {
    const lines: string[] = [];
    /** Text is gathered raw, so that a secret is hidden even if it spans elements. */
    let [line, raw] = ['', ''];
    const append = (shown: string) => {
      line += (raw && this.sanitizer.text(raw)) + shown;
      raw = '';
    };
    const endLine = () => {
      append('');
      if (keepsSpacing && line) lines.push(line.replace(/\n$/, ''));
      for (const part of keepsSpacing ? [] : line.split('\n')) {
        if (part.trim()) lines.push(collapseSpaces(part));
      }
      line = '';
    };
    const visit = (node: TreeNode) => {
      if (isText(node)) raw += node;
      else if (isWidget(node)) {
        const mark = this.markOf(node);
        if (!mark) raw += ` ${node.isGuessed ? '' : node.label} `;
        else append(!raw && line.endsWith(MARK) ? ` ${mark}` : mark);
      } else if (node.kind === 'target') append(ANCHOR);
      else if (node.kind === 'image') {
        const words = this.sanitizer.line(node.children.filter(isText).join(''), LONGEST.picture);
        if (words) append(` (image: ${words}) `);
      } else if (FLOWING.includes(node.kind)) node.children.forEach(visit);
      else {
        endLine();
        for (const inner of keepsSpacing ? this.flow(node.children, true) : this.linesOf(node)) {
          lines.push(inner);
        }
      }
    };
    nodes.forEach(visit);
    endLine();
    return lines;
  }

  private code({ children }: Box): string[] {
    const code = this.flow(children, true).join('\n').trimEnd();
    const fence = fenceFor(code);
    return code.trim() ? [fence, ...code.split('\n'), fence] : [];
  }

  private list(list: Box): string[] {
    const items = partsOf(list, 'item')
      .map((item) => this.linesOf(item))
      .filter((lines) => lines.length > 0);
    if (items.length <= 1) return items.flat();
    if (items.every((lines) => lines.length === 1 && ONLY_MARK.test(lines[0]!))) {
      return Array.from({ length: Math.ceil(items.length / LONGEST.marksInLine) }, (_, line) =>
        items.slice(line * LONGEST.marksInLine, (line + 1) * LONGEST.marksInLine).join(' '),
      );
    }
    return items.flatMap(([first, ...rest], index) => {
      if (HEADING.test(first!) || first!.startsWith('```')) return [first!, ...rest];
      const bullet = list.number === undefined ? '-' : `${list.number + index}.`;
      return [`${bullet} ${first}`, ...rest.map((line) => (HEADING.test(line) ? line : `  ${line}`))];
    });
  }

  private table(table: Box): string[] {
    const parts = partsOf(table, 'row').map((part) => {
      const isRow = isBox(part) && part.kind === 'row';
      const cells = (isRow ? cellsOf(part) : [part]).map((cell) => this.linesOf(cell));
      return { isRow, isHeader: isRow && isHeaderRow(part), cells };
    });
    const filled = parts.filter(({ cells }) => cells.some((lines) => lines.length > 0));
    const rows = filled.filter(({ isRow }) => isRow);
    const used = new Set(
      rows.flatMap(({ cells }) => cells.flatMap((lines, at) => (lines.length > 0 ? at : []))),
    );
    const holdsSections = rows.some(({ cells }) =>
      cells.some(
        (lines) => lines.length > LONGEST.cellLines || lines.some((line) => /^(?:#+|\|) /.test(line)),
      ),
    );
    const isData = used.size > 1 && (rows[0]!.isHeader || (rows.length > 1 && !holdsSections));
    return filled.flatMap(({ isRow, isHeader, cells }, index) => {
      if (!isData || !isRow) {
        return cells.every((lines) => lines.length <= 1) ? cells.flat().join(' ') : cells.flat();
      }
      const texts = cells.filter((_, at) => used.has(at)).map(cellText);
      const row = `|${texts.map((text) => (text ? ` ${text} |` : ' |')).join('')}`;
      return isHeader && filled[index] === rows[0] ? [row, `|${'-|'.repeat(texts.length)}`] : row;
    });
  }
}

const inOneLine = (lines: string[]) =>
  lines
    .filter((line) => !/^`{3,}$/.test(line))
    .map((line) => line.trim().replace(HEADING, ''))
    .join(' ');
const cellText = (lines: string[]) => inOneLine(lines).replaceAll('|', '\\|');
