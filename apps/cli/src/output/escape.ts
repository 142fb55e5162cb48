const STEERS_A_TERMINAL = /(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;
// The selector that ends many emoji is left alone.
const INVISIBLE = /(?!\ufe0f)[\p{Cc}\p{Cf}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]/gu;
const SHORT_FORMS: Record<string, string> = { '\n': '\\n', '\r': '\\r', '\t': '\\t' };

/** As JSON spells it, so that escaped JSON stays JSON. */
function spell(character: string): string {
  const hex = (unit: string) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return SHORT_FORMS[character] ?? character.split('').map(hex).join('');
}

/** Text that cannot move the cursor, retitle the window or reverse a line. Line breaks and tabs stay. */
export function escapeControls(text: string): string {
  return text.replace(/\r(?=\n|$)/g, '').replace(STEERS_A_TERMINAL, spell);
}

/** One line in which nothing is hidden, for text that an operator has to judge. */
export function escapeInvisible(text: string): string {
  return text.replace(INVISIBLE, spell);
}
