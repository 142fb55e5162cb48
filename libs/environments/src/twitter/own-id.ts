/** An id that the store gave out, in the one way that it is written. Nothing for any other text. */
export function ownIdIn(text: string): number | undefined {
  return /^[1-9]\d{0,14}$/.test(text) ? Number(text) : undefined;
}
