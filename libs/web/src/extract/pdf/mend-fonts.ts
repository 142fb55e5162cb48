const WRONG_MAP = '/Encoding /UniGB-UCS2-';
/** As long as the wrong one, so that no object moves. */
const RIGHT_MAP = '/Encoding/UniCNS-UCS2-';
const LONGEST_FONT_BYTES = 2000;

/**
 * ReportLab gives its font for Traditional Chinese the character map of Simplified Chinese, which turns each character
 * into another. This corrects the name of the map in place.
 */
export function mendFonts(bytes: Buffer): void {
  for (let at = -1; (at = bytes.indexOf(WRONG_MAP, at + 1)) >= 0;) {
    const before = bytes.toString('latin1', Math.max(0, at - LONGEST_FONT_BYTES), at);
    if (before.lastIndexOf('/Ordering (CNS1)') > before.lastIndexOf('endobj')) bytes.write(RIGHT_MAP, at);
  }
}
