import { collapseSpaces } from '@world/common';

/** How far a label may be from its field, in points. */
const BESIDE = 40;
const ABOVE = 16;
const ALIGNED = 12;
/** Labels are looked for only on a page with fewer pairs of a field and a piece of text than this. */
const MAX_COMPARISONS = 5_000_000;
const HIDDEN_FLAGS = 0b100010;

/** A piece of a page's text. Its place is the start of its baseline, measured from the bottom left. */
export interface Piece {
  text: string;
  x: number;
  y: number;
  width: number;
  endsLine: boolean;
}

/** The fields of PDF.js's annotations that are used here. */
export interface Annotation {
  subtype: string;
  annotationFlags: number;
  rect: [left: number, bottom: number, right: number, top: number];
  contentsObj?: { str: string };
  /** The lines that a free-text annotation draws. */
  textContent?: string[];
  fieldType?: string;
  fieldName?: string;
  alternativeText?: string;
  fieldValue?: string | string[] | null;
  options?: { exportValue: string; displayValue: string }[];
  checkBox?: boolean;
  radioButton?: boolean;
  exportValue?: string;
  buttonValue?: string | null;
  password?: boolean;
}

/** Writes form values into the pieces that label them. Gives the lines for what has no label, and for comments. */
export function addAnnotations(pieces: Piece[], annotations: Annotation[]): string[] {
  const visible = annotations
    .filter(
      ({ annotationFlags, subtype }) =>
        !(annotationFlags & HIDDEN_FLAGS) && !/^(?:Link|Popup)$/.test(subtype),
    )
    .sort(
      (a, b) => Math.round(b.rect[3] / ALIGNED) - Math.round(a.rect[3] / ALIGNED) || a.rect[0] - b.rect[0],
    );
  const labels =
    visible.length * pieces.length > MAX_COMPARISONS ? [] : pieces.filter(({ text }) => text.trim());
  const placed = visible.map((annotation) => ({ annotation, ...placeOf(annotation, labels) }));
  const used = new Set<Piece>();
  const lines: string[] = [];
  for (const { annotation, label, isBefore } of placed) {
    const value = valueOf(annotation);
    if (value === undefined) continue;
    const name = collapseSpaces(annotation.alternativeText || annotation.fieldName || 'Field');
    if (annotation.subtype !== 'Widget') {
      lines.push(annotation.subtype === 'FreeText' ? value : `[Comment: ${value}]`);
    } else if (!label) {
      lines.push(`${name}: ${value}${annotation.radioButton ? ` ${annotation.buttonValue}` : ''}`);
    } else if (isBefore) label.text = `${value} ${label.text}`;
    else label.text += used.has(label) ? `; ${name}: ${value}` : ` ${value}`;
    if (label && !isBefore) used.add(label);
  }
  return lines;
}

const isBox = ({ checkBox, radioButton }: Annotation) => Boolean(checkBox || radioButton);

/** Nothing for what is empty, or holds no value, such as a button. */
function valueOf(annotation: Annotation): string | undefined {
  const { subtype, contentsObj, textContent, fieldType, fieldValue, options, password } = annotation;
  if (subtype !== 'Widget') {
    return collapseSpaces(contentsObj?.str || textContent?.join(' ') || '') || undefined;
  }
  if (isBox(annotation)) {
    const own = annotation.buttonValue ?? annotation.exportValue ?? (annotation.checkBox ? fieldValue : null);
    return fieldValue && fieldValue !== 'Off' && fieldValue === own ? '[x]' : '[ ]';
  }
  if ((fieldType !== 'Tx' && fieldType !== 'Ch') || password) return undefined;
  const shown = new Map(options?.map(({ exportValue, displayValue }) => [exportValue, displayValue]));
  const values = [fieldValue ?? []].flat().map((value) => shown.get(value) ?? value);
  return collapseSpaces(values.join(', ')) || undefined;
}

/** A box goes before the words that follow it closely. Any other value goes after the words to its left or above it. */
function placeOf(field: Annotation, labels: Piece[]): { label?: Piece; isBefore?: boolean } {
  if (field.subtype !== 'Widget') return {};
  const [left, bottom, right, top] = field.rect;
  const level = labels.filter(({ y }) => y >= bottom - 3 && y < top - 2);
  const after = least(
    level.filter(({ x }) => x >= left - 2 && x < right + BESIDE / 2),
    ({ x }) => x,
  );
  // Of several lines beside a tall field, the first is its label.
  const before = least(
    level.filter(({ x }) => x < left - 2),
    ({ x, y }) => -x - y * ALIGNED,
  );
  const gapBefore = before ? left - before.x - before.width : Infinity;
  if (isBox(field) && after && after.x - right <= gapBefore + 2) return { label: after, isBefore: true };
  if (before && (gapBefore < BESIDE || /[:：?]\s*$/.test(before.text))) return { label: before };

  const isAbove = ({ x, y }: Piece) =>
    Math.abs(x - left) < ALIGNED && y > (bottom + top) / 2 && y < top + ABOVE;
  return { label: least(labels.filter(isAbove), ({ y }) => y) ?? before };
}

function least(pieces: Piece[], measure: (piece: Piece) => number): Piece | undefined {
  return pieces.reduce<Piece | undefined>(
    (best, next) => (best && measure(best) <= measure(next) ? best : next),
    undefined,
  );
}
