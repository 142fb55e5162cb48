import type * as Encoding from '@exodus/bytes/encoding-lite.js';
import type * as SingleByte from '@exodus/bytes/single-byte.js';
import type * as Sniffer from 'encoding-sniffer';
import type * as Detector from 'jschardet';
import { isUtf8 } from 'node:buffer';
import { createRequire } from 'node:module';

// The libraries load on first use, since most processes need only some of them.
const load = createRequire(__filename);
let encoding: typeof Encoding | undefined;
const unicode = () => (encoding ??= load('@exodus/bytes/encoding-lite.js') as typeof Encoding);
const sniffer = () => load('encoding-sniffer') as typeof Sniffer;

export type FileEncoding = 'utf-8' | 'utf-16le' | 'utf-16be' | 'windows-1252';
const decoders: Partial<Record<FileEncoding, InstanceType<typeof Encoding.TextDecoder>>> = {};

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
  return sniffer().decodeBuffer(bytes, sniffing(bytes, contentType));
}

/** The encoding in which `decodeText` reads a file. */
export function encodingOf(bytes: Buffer): FileEncoding {
  return sniffer().getEncoding(bytes, sniffing(bytes)).toLowerCase() as FileEncoding;
}

/** A byte-order mark stays in the text, so this also serves for a part of a file. */
export function decodeAs(encoding: FileEncoding, bytes: Buffer): string {
  if (encoding === 'utf-8') return bytes.toString();
  return (decoders[encoding] ??= new (unicode().TextDecoder)(encoding, { ignoreBOM: true })).decode(bytes);
}

/** Drops a byte-order mark. */
export async function* toUtf8(encoding: FileEncoding, pieces: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  const decoder = new (unicode().TextDecoder)(encoding);
  for await (const piece of pieces) yield Buffer.from(decoder.decode(piece, { stream: true }));
  yield Buffer.from(decoder.decode());
}

/** Gives nothing if the encoding lacks one of the characters. */
export function encodeAs(encoding: FileEncoding, text: string): Buffer | undefined {
  if (encoding === 'utf-16be') return Buffer.from(text, 'utf16le').swap16();
  if (encoding !== 'windows-1252') return Buffer.from(text, encoding);
  const { windows1252fromString } = load('@exodus/bytes/single-byte.js') as typeof SingleByte;
  try {
    return Buffer.from(windows1252fromString(text));
  } catch {
    return undefined;
  }
}

function sniffing(bytes: Buffer, contentType?: string): Sniffer.SnifferOptions {
  return {
    transportLayerEncodingLabel: /charset\s*=\s*["']?([\w:.-]+)/i.exec(contentType ?? '')?.[1],
    // Other text may quote a `<meta>` tag that is not about itself.
    maxBytes: /html|xml|^$/i.test(contentType ?? 'text/plain') ? MARKUP_BYTES : MARK_BYTES,
    defaultEncoding: detect(bytes, contentType === undefined ? FILE_ENCODINGS : PAGE_ENCODINGS),
  };
}

function detect(bytes: Buffer, includeEncodings: string[]): string {
  // The usual case, for which the detector would take 30 ms a megabyte.
  if (isUtf8(bytes) && !hasManyNuls(bytes)) return 'utf-8';
  const { chardet } = load('jschardet') as typeof Detector;
  const { encoding } = chardet.detect(bytes, { includeEncodings, maxBytes: bytes.length + 1 });
  // The two libraries spell `utf-16le` differently.
  return encoding?.replace('16-', '16') ?? 'utf-8';
}

/**
 * UTF-16 text has many NUL bytes. A single stray one must not send the text to the detector, which would call it
 * UTF-16.
 */
function hasManyNuls(bytes: Buffer): boolean {
  const start = bytes.subarray(0, MARKUP_BYTES);
  return start.includes(0) && start.filter((byte) => byte === 0).length > start.length / 20;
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
