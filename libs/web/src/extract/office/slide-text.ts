import { collapseSpaces } from '@world/common';
import { asProse } from '../prose';
import type { Relations } from './archive';
import { equationText } from './equation';
import { tableOf } from './table';
import { child, childrenOf, isOn, prefixed, type Xml } from './xml';

const DEEPEST_LEVEL = 8;

/** The paragraphs of a shape, one a line. Those of a placeholder have bullets unless they say otherwise. */
export function shapeText(body: Xml | undefined, relations: Relations, hasBullets = false): string {
  const numbers: number[] = [];
  const lines = childrenOf(body, 'p').map((paragraph) => {
    const text = collapseSpaces(inlineText(paragraph, relations));
    if (!text) return '';
    const settings = child(paragraph, 'pPr');
    const level = Math.min(Math.abs(parseInt(settings?.attributes.lvl ?? '') || 0), DEEPEST_LEVEL);
    const numbering = child(settings, 'buAutoNum');
    const previous = numbers[level];
    numbers.length = level;
    if (numbering) {
      numbers[level] = previous ? previous + 1 : Number(numbering.attributes.startAt) || 1;
      return `${'  '.repeat(level)}${numbers[level]}. ${text}`;
    }
    const isBullet =
      child(settings, 'buChar') ?? child(settings, 'buBlip') ?? (hasBullets && !child(settings, 'buNone'));
    return isBullet ? `${'  '.repeat(level)}- ${text}` : asProse(text);
  });
  return lines.filter(Boolean).join('\n');
}

/** A cell that is merged downwards is repeated in each of its rows. */
export function slideTable(table: Xml, relations: Relations): string {
  const rows: string[][] = [];
  for (const row of childrenOf(table, 'tr')) {
    const textOf = (cell: Xml, column: number) =>
      isOn(cell.attributes.vMerge)
        ? (rows.at(-1)?.[column] ?? '')
        : shapeText(child(cell, 'txBody'), relations);
    rows.push(childrenOf(row, 'tc').map(textOf));
  }
  return tableOf(rows.filter((row) => row.some(Boolean)));
}

function inlineText(paragraph: Xml, relations: Relations): string {
  const addressOf = (run: Xml | undefined) =>
    relations.addressOf(prefixed(child(run, 'rPr', 'hlinkClick'), 'id'));
  const pieces = paragraph.children.map((run, index, runs) => {
    if (run.name === 'br') return ' ';
    if (run.name === 'm') return equationText(run);
    const text = child(run, 't')?.text ?? '';
    const isExponent = parseInt(child(run, 'rPr')?.attributes.baseline ?? '') > 0 && /^[-−\d]+$/.test(text);
    const words = isExponent ? `^${text}` : text;
    const address = addressOf(run);
    if (!address) return words;
    // One link may be cut into several runs.
    const [opens, closes] = [runs[index - 1], runs[index + 1]].map((other) => addressOf(other) !== address);
    return `${opens ? '[' : ''}${words}${closes ? `](${address})` : ''}`;
  });
  return pieces.join('');
}
