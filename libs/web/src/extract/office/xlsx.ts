import { collapseSpaces } from '@world/common';
import { getFormatFromId } from 'numfmt';
import { asProse } from '../prose';
import type { Archive, Relations } from './archive';
import { paragraphText, readGraphic } from './graphics';
import { valueFormatter } from './number-format';
import { damaged, tooMuch } from './office-error';
import { readRows, stringOf, type Workbook } from './sheet';
import { layOut } from './sheet-layout';
import { child, childrenOf, descendants, isOn, prefixed, type Xml } from './xml';

const MAX_CELLS = 2_000_000;
/** Many cells can share one long string, so a small file can hold any amount of text. */
const MAX_CHARACTERS = 30_000_000;

/** Each sheet under its name. */
export async function readXlsx(archive: Archive, path: string): Promise<string> {
  const root = await archive.xml(path);
  const relations = await archive.relationsOf(path);
  const workbook = await openWorkbook(archive, root, relations);
  const sections: string[] = [];
  for (const sheet of childrenOf(child(root, 'sheets'), 'sheet')) {
    const { name = '', state = 'visible' } = sheet.attributes;
    const target = relations.get(prefixed(sheet, 'id'))?.target;
    if (!target) throw damaged('a sheet is missing');
    const sheetRelations = await archive.relationsOf(target);
    const blocks = [
      ...layOut(await readRows(workbook, target, sheetRelations)),
      ...(await drawingsOf(archive, sheetRelations)),
      ...(await commentsOf(archive, sheetRelations)),
    ];
    const heading = `## ${collapseSpaces(name)}${state === 'visible' ? '' : ' (hidden sheet)'}`;
    sections.push(heading, blocks.filter(Boolean).join('\n\n') || '(empty)');
  }
  return sections.join('\n\n');
}

async function openWorkbook(archive: Archive, root: Xml, relations: Relations): Promise<Workbook> {
  const strings: string[] = [];
  const [stringsPath] = relations.targetsOf('sharedStrings');
  await archive.optionalXml(stringsPath ?? 'xl/sharedStrings.xml', {
    si: (node) => strings.push(stringOf(node)),
  });
  const patterns = patternsOf(await archive.optionalXml(relations.targetsOf('styles')[0]));
  const isFrom1904 = isOn(child(root, 'workbookPr')?.attributes.date1904);
  const formatters: ReturnType<typeof valueFormatter>[] = [];
  let [cells, characters] = [0, 0];
  return {
    archive,
    strings,
    formatterOf: (style) => (formatters[style] ??= valueFormatter(patterns[style] || 'General', isFrom1904)),
    asksForCalculation: isOn(child(root, 'calcPr')?.attributes.fullCalcOnLoad),
    count(text) {
      if (++cells > MAX_CELLS) throw tooMuch(MAX_CELLS, 'cells');
      if ((characters += text.length) > MAX_CHARACTERS) throw tooMuch(MAX_CHARACTERS, 'characters');
    },
  };
}

/** The number format of each cell style. */
function patternsOf(styles: Xml | undefined): string[] {
  const custom = new Map(
    child(styles, 'numFmts')?.children.map(({ attributes }) => [attributes.numFmtId, attributes.formatCode]),
  );
  return childrenOf(child(styles, 'cellXfs'), 'xf').map(
    ({ attributes: { numFmtId } }) => custom.get(numFmtId) ?? builtInPattern(Number(numFmtId)),
  );
}

function builtInPattern(id: number): string {
  // These show the currency of whoever opens the file, which the file does not name.
  if ((id >= 5 && id <= 8) || id === 42 || id === 44) return 'General';
  // Those from 27 to 36 and from 50 to 58 are dates and times, which only East Asian locales define.
  return getFormatFromId(id, 'ja');
}

/** Text boxes and diagrams, and the titles of charts, whose data is in the cells. */
async function drawingsOf(archive: Archive, relations: Relations): Promise<string[]> {
  const [path] = relations.targetsOf('drawing');
  const drawing = await archive.optionalXml(path);
  if (!path || !drawing) return [];
  const drawingRelations = await archive.relationsOf(path);
  const texts = descendants(drawing, 'txBody').map(paragraphText);
  for (const data of descendants(drawing, 'graphicData')) {
    texts.push((await readGraphic(data, archive, drawingRelations))?.caption ?? '');
  }
  return texts.map(asProse);
}

async function commentsOf(archive: Archive, relations: Relations): Promise<string[]> {
  const comments = await archive.optionalXml(relations.targetsOf('comments')[0]);
  return descendants(comments, 'comment').map((comment) =>
    collapseSpaces(`Comment on ${comment.attributes.ref}: ${stringOf(child(comment, 'text'))}`),
  );
}
