/** Characters that hide text or reorder it. Those that emoji and many scripts need are left alone. */
const INVISIBLE =
  /((?![\n\t\u200c\u200d]|\ufe0e|\ufe0f|\r\n)[\p{Cc}\p{Cf}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}])/u;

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
