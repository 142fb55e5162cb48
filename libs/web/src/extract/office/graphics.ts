import { collapseSpaces } from '@world/common';
import type { Archive, Relations } from './archive';
import { tooMuch } from './office-error';
import { valueFormatter } from './number-format';
import { child, childrenOf, descendants, prefixed, runText, type Xml } from './xml';

const MAX_CHART_CELLS = 1_000_000;

/** What a chart or a SmartArt diagram says. */
export interface Graphic {
  caption: string;
  /** A chart's data, with a header. */
  rows: string[][];
}

/** Charts and diagrams are the same in all three formats: a `graphicData` element that points to a part. */
export async function readGraphic(
  data: Xml | undefined,
  archive: Archive,
  relations: Relations,
): Promise<Graphic | undefined> {
  const id = prefixed(child(data, 'chart'), 'id') ?? prefixed(child(data, 'relIds'), 'dm');
  const part = await archive.optionalXml(relations.get(id)?.target);
  if (!part) return undefined;
  if (part.name === 'chartSpace') return chartOf(child(part, 'chart'));
  const texts = childrenOf(child(part, 'ptLst'), 'pt').map((point) => paragraphText(child(point, 't')));
  return { caption: `Diagram: ${texts.filter(Boolean).join('; ')}`, rows: [] };
}

/** The text of all the paragraphs in an element, on one line. */
export function paragraphText(parent: Xml | undefined): string {
  return collapseSpaces(descendants(parent, 'p').map(runText).join(' '));
}

function chartOf(chart: Xml | undefined): Graphic {
  const title = paragraphText(child(chart, 'title')) || pointsOf(child(chart, 'title')).get('0');
  const caption = title ? `Chart: ${title}` : 'Chart';
  const series = descendants(chart, 'ser');
  const rows = new Map<string, string[]>();
  series.forEach((one, column) => {
    const labels = pointsOf(child(one, 'cat') ?? child(one, 'xVal'));
    for (const [index, value] of pointsOf(child(one, 'val') ?? child(one, 'yVal'))) {
      const label = labels.get(index) ?? `${Number(index) + 1}`;
      const key = `${index} ${label}`;
      if (!rows.has(key)) rows.set(key, [label, ...series.map(() => '')]);
      if (rows.size * series.length > MAX_CHART_CELLS) throw tooMuch(MAX_CHART_CELLS, 'values in a chart');
      rows.get(key)![column + 1] = value;
    }
  });
  const names = series.map((one) => descendants(child(one, 'tx'), 'v')[0]?.text ?? '');
  return { caption, rows: rows.size > 0 ? [['', ...names], ...rows.values()] : [] };
}

/** The saved values of a reference, by their index. Categories on several levels are joined. */
function pointsOf(reference: Xml | undefined): Map<string, string> {
  const pattern = descendants(reference, 'formatCode')[0]?.text;
  const show = pattern === undefined ? (text: string) => text : valueFormatter(pattern);
  const points = new Map<string, string>();
  for (const point of descendants(reference, 'pt')) {
    const index = point.attributes.idx ?? '';
    points.set(index, `${show(child(point, 'v')?.text ?? '')} ${points.get(index) ?? ''}`.trim());
  }
  return points;
}
