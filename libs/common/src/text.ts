/** At most `length` characters, never ending in half of one. */
export function head(text: string, length: number): string {
  if (text.length <= length) return text;
  return text.slice(0, (text.codePointAt(length - 1) ?? 0) > 0xffff ? length - 1 : length);
}

export function shorten(text: string, length: number): string {
  return text.length <= length ? text : `${head(text, length - 1)}…`;
}

export function oneLine(text: string, length: number): string {
  return shorten(
    head(text, length * 2)
      .replace(/\s+/g, ' ')
      .trim(),
    length,
  );
}

/** A run of backticks that nothing in the text can close. */
export function fenceFor(text: string, shortest = 3): string {
  const runs = text.match(/`+/g) ?? [];
  return '`'.repeat(runs.reduce((length, run) => Math.max(length, run.length + 1), shortest));
}

/** The text in a Markdown fence. */
export function fenced(text: string): string {
  const fence = fenceFor(text);
  return `${fence}\n${text}\n${fence}`;
}

/** The message of whatever was thrown. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** `1 byte`, `12.3 KB`, `256 MB` */
export function formatSize(bytes: number): string {
  if (bytes < 1024) return bytes === 1 ? '1 byte' : `${bytes} bytes`;
  const [unit, size] = bytes < 2 ** 20 ? ['KB', bytes / 1024] : ['MB', bytes / 2 ** 20];
  return `${Number(size.toFixed(1))} ${unit}`;
}
