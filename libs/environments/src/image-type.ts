const SIGNATURES = {
  'image/png': /^89504e470d0a1a0a/,
  'image/jpeg': /^ffd8ff/,
  'image/gif': /^47494638(37|39)61/,
  'image/webp': /^52494646.{8}57454250/,
};

/** The media type of a picture, by its first bytes. Nothing for any other content. */
export function imageTypeOf(bytes: Buffer): string | undefined {
  const head = bytes.toString('hex', 0, 12);
  return Object.entries(SIGNATURES).find(([, signature]) => signature.test(head))?.[0];
}
