/** Makes any text one argument of a hint, on one line, that is read back exactly. */
export function quote(text: string): string {
  return `"${text.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"`;
}
