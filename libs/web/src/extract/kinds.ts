export function isPdf(start: Buffer): boolean {
  return /^\W*%PDF-\d/.test(start.toString('latin1', 0, 1024));
}

/** Whether what was decoded as text is none, going by its start. */
export function isBinary(text: string): boolean {
  const sample = text.slice(0, 2000);
  // eslint-disable-next-line no-control-regex
  const odd = sample.match(/[\0-\x08\x0e-\x1a\x1c-\x1f]/g) ?? [];
  return odd.length > Math.max(2, sample.length / 50);
}
