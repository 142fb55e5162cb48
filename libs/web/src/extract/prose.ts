/** Escapes the lines of a document's text that would open a heading or a code block in the Markdown around it. */
export function asProse(text: string): string {
  return text.replace(/^(?:(?=#{1,6} )| *(?=```|~~~))/gm, '$&\\');
}
