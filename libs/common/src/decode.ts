import type * as Encoding from '@exodus/bytes/encoding-lite.js';
import type * as Sniffer from 'encoding-sniffer';
import type * as Detector from 'jschardet';
import { createRequire } from 'node:module';

// The libraries load on first use, since most processes need only some of them.
const load = createRequire(__filename);
let encoding: typeof Encoding | undefined;
const unicode = () => (encoding ??= load('@exodus/bytes/encoding-lite.js') as typeof Encoding);

/** With a wider choice, a short Windows-1252 text is often taken for another code page. */
const PAGE_ENCODINGS = ['ascii', 'utf-8', 'windows-1252'];
/** A download may be binary, which can look like UTF-16. */
const FILE_ENCODINGS = [...PAGE_ENCODINGS, 'utf-16-le', 'utf-16-be'];
const MARK_BYTES = 3;
const MARKUP_BYTES = 32_768;

/**
 * Text in an unknown encoding: a page or, with no content type, a file that a person saved. The encoding comes from a
 * byte-order mark, the content type, a declaration in HTML or XML, and last from the bytes themselves.
 */
export function decodeText(bytes: Buffer, contentType?: string): string {
  const { chardet } = load('jschardet') as typeof Detector;
  const { decodeBuffer } = load('encoding-sniffer') as typeof Sniffer;
  const detected = chardet.detect(bytes, {
    includeEncodings: contentType === undefined ? FILE_ENCODINGS : PAGE_ENCODINGS,
    maxBytes: bytes.length + 1,
  });
  return decodeBuffer(bytes, {
    transportLayerEncodingLabel: /charset\s*=\s*["']?([\w:.-]+)/i.exec(contentType ?? '')?.[1],
    // Other text may quote a `<meta>` tag that is not about itself.
    maxBytes: /html|xml|^$/i.test(contentType ?? 'text/plain') ? MARKUP_BYTES : MARK_BYTES,
    // The two libraries spell `utf-16le` differently.
    defaultEncoding: detected.encoding?.replace('16-', '16') ?? 'utf-8',
  });
}

/** What a program wrote, such as JSON: UTF-8, unless a byte-order mark says UTF-16. As fast as `Buffer.toString`. */
export function decodeUnicode(bytes: Uint8Array): string {
  return unicode().legacyHookDecode(bytes, 'utf-8');
}

/** The same for bytes that come in pieces, given the first piece. */
export function unicodeDecoderFor(start: Uint8Array): InstanceType<typeof Encoding.TextDecoder> {
  const { TextDecoder, getBOMEncoding } = unicode();
  return new TextDecoder(getBOMEncoding(start) ?? 'utf-8');
}
