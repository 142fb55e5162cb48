/** Characters that hide text or reorder it. Joiners are left alone, since emoji and many scripts need them. */
const INVISIBLE = /((?![\n\t\u200c\u200d]|\r\n)[\p{Cc}\p{Cf}\p{Zl}\p{Zp}])/u;

export interface Segment {
  text: string;
  /** The text is the code of such a character. */
  isCode: boolean;
}

export function revealInvisible(text: string): Segment[] {
  return text.split(INVISIBLE).map((part, index) => {
    if (index % 2 === 0) return { text: part, isCode: false };
    return { text: `U+${part.codePointAt(0)!.toString(16).toUpperCase().padStart(4, '0')}`, isCode: true };
  });
}
