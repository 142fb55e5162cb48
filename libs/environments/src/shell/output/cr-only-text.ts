/** Only a terminal is sent these, or a carriage return before any text. */
// eslint-disable-next-line no-control-regex
const FOR_TERMINAL = /^\r|[\x08\x1b]/;
const FIELD_SEPARATOR = /\S[,;]\S|\t/;
/** Among fewer lines than this, the same first word may be chance. */
const MANY_LINES = 10;

/**
 * Whether text that no line feed has ended is lines that end in a carriage return, as old Mac programs wrote them,
 * and not the states of a progress bar. Those differ from each other in little but their numbers.
 */
export function isCrOnlyText(text: string, { isCut = false } = {}): boolean {
  const lines = text.split('\r').filter((line) => line.trim());
  if (lines.length < 2 || FOR_TERMINAL.test(text)) return false;
  if (holdsForMost(lines, (line) => FIELD_SEPARATOR.test(line) && !line.includes('%'))) return true;
  if (!isCut && !text.endsWith('\r')) return false;

  const shapes = lines.map((line) => line.replace(/[^a-z%]+/gi, ' ').trim());
  const firstWords = shapes.map((shape) => shape.split(' ', 1)[0]!);
  const isBar =
    holdsForMost(shapes, (shape) => shape.includes('%')) ||
    mostlyRepeat(shapes) ||
    (lines.length > MANY_LINES && mostlyRepeat(firstWords));
  return !isBar;
}

function mostlyRepeat(values: string[]): boolean {
  return holdsForMost(values.slice(1), (value, index) => value === values[index]);
}

function holdsForMost(values: string[], test: (value: string, index: number) => boolean): boolean {
  return values.filter(test).length > values.length / 2;
}
