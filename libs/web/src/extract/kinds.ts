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

export function isZip(start: Buffer): boolean {
  return start.toString('hex', 0, 4) === '504b0304';
}

/** The container of Office files before 2007, and of newer ones that are locked. */
export function isCompoundFile(start: Buffer): boolean {
  return start.toString('hex', 0, 8) === 'd0cf11e0a1b11ae1';
}

/** Goes by the name of an archive's first entry, for when its list of entries is missing or out of reach. */
export function startsLikeOffice(start: Buffer): boolean {
  const name = start.toString('latin1', 30, 50);
  return isZip(start) && /^(?:\[Content_Types\]|(?:_rels|docProps|customXml|word|xl|ppt)\/)/.test(name);
}

const XML_PROLOG = /^(?:\s|<\?[^>]*>|<!--(?:(?!-->).)*-->|<!DOCTYPE[^>[]*(?:\[[^\]]*\]\s*)?>)*(<[^>]*>)?/is;

/** The root element of a text that is RSS or Atom, such as `rss`, `rdf:RDF` or `feed`. Nothing for any other text. */
export function feedRootOf(text: string): string | undefined {
  const start = text.slice(0, 16_384);
  const tag = XML_PROLOG.exec(start)?.[1] ?? '';
  const root = /^<((?:\w+:)?(?:rss|rdf|feed))[\s>]/i.exec(tag)?.[1] ?? '';
  if (/rdf$/i.test(root)) return /purl\.org\/rss\/|netscape\.com\/rdf\//.test(start) ? root : undefined;
  if (/feed$/i.test(root)) return /\/atom\b/i.test(tag) || /<entry[\s>]/.test(start) ? root : undefined;
  return root || undefined;
}
