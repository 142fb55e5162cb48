/**
 * The form in which searches compare text. The index of notes stores it, so a change needs a new `TERMS_VERSION`,
 * and a migration whose `stale_notes` view lists the notes that it affects.
 */

/**
 * The marks that a writer may leave out. Marks that change a word, as in Devanagari, Thai or kana, are not among
 * them.
 */
const OPTIONAL_RANGES = {
  rarerAccents: '\u0483-\u0487\u1ab0-\u1aff\u1dc0-\u1dff\ufe20-\ufe2f',
  hebrewPoints: '\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7\ufb1e',
  arabicVowels: '\u0610-\u061a\u064b-\u065f\u0670\u06d6-\u06ed\u08d3-\u08ff',
  tatweel: '\u0640',
  syriacVowels: '\u0730-\u074a',
  softHyphenAndJoiners: '\u00ad\u200b-\u200d\u2060',
  direction: '\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069',
  variationSelectors: '\ufe00-\ufe0f\u{e0100}-\u{e01ef}',
};

/** Characters that Unicode keeps apart and people do not. Each group is followed by what stands for it. */
const VARIANT_GROUPS = {
  latinAndGreek: 'ı i ß ss ς σ ł l ø o đð d ħ h æ ae œ oe',
  arabic: 'أإآٱ ا ؤ و ئىیےۓ ي ةەۀہۂۃھ ه ک ك',
  hebrew: 'ך כ ם מ ן נ ף פ ץ צ װ וו ױ וי ײ יי',
  arabicDigits: '٠۰ 0 ١۱ 1 ٢۲ 2 ٣۳ 3 ٤۴ 4 ٥۵ 5 ٦۶ 6 ٧۷ 7 ٨۸ 8 ٩۹ 9',
  apostrophes: "‘’‚‛‹›ʼʻʽʾʿʹꞌ′‵`׳՚ '",
  quotes: '“”„‟«»ʺ״「」『』〝〞〟 "',
  dashes: '‐‒–—―−⁃⸺⸻־֊ -',
  stops: '،、 , ؛ ; ؟ ? 。 .',
};

const PLAIN = new Map(
  Object.values(VARIANT_GROUPS)
    .flatMap((groups) => [...groups.matchAll(/(\S+) (\S+)/g)])
    .flatMap(([, group, plain]) => [...group!].map((variant) => [variant, plain!])),
);
const UNEVEN = new RegExp(`[${[...Object.values(OPTIONAL_RANGES), ...PLAIN.keys()].join('')}]`, 'gu');

/** Evens out case, accents, widths and variants. The last step maps each character alone, so it loses no match. */
export function fold(text: string): string {
  return text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\u0300-\u036f]/g, '')
    .normalize('NFC')
    .replace(UNEVEN, (character) => PLAIN.get(character) ?? '');
}

/** The distinct words of a text. */
export function foldWords(text: string): string[] {
  return [...new Set(fold(text).split(/[\s\0]+/))].filter(Boolean);
}
