import { isUtf8 } from 'node:buffer';
import { TextDecoder } from 'node:util';

const BYTE_ORDER_MARKS = { 'utf-8': 'efbbbf', 'utf-16le': 'fffe', 'utf-16be': 'feff' };
const CHARSET = /charset\s*=\s*["']?([\w:.-]+)/i;
const DECLARATION = /<meta\s[^<>]*?charset\s*=\s*["']?\s*([\w:.-]+)|^<\?xml\s[^<>]*?encoding=["']([\w:.-]+)/i;

/** The charset comes from a byte-order mark, the header, the page's own declaration, and last from a guess. */
export function decodeText(bytes: Buffer, contentType: string): string {
  const opening = bytes.toString('hex', 0, 3);
  const marked = Object.entries(BYTE_ORDER_MARKS).find(([, mark]) => opening.startsWith(mark))?.[0];
  const decoder =
    decoderFor(marked) ??
    decoderFor(CHARSET.exec(contentType)?.[1]) ??
    decoderFor(declaredIn(bytes)) ??
    new TextDecoder(isUtf8(bytes) ? 'utf-8' : 'windows-1252');
  // Unless it is streaming, Node 20 reads windows-1252 as Latin-1, which loses € and curly quotes.
  return decoder.decode(bytes, { stream: true }) + decoder.decode();
}

function declaredIn(bytes: Buffer): string | undefined {
  const opening = bytes.toString('latin1', 0, 32_768).replace(/<!--.*?(?:-->|$)/gs, '');
  const [, inMeta, inXml] = (/^\s*</.test(opening) && DECLARATION.exec(opening)) || [];
  // A declaration that could be read as ASCII is not in UTF-16, whatever it says.
  return (inMeta ?? inXml)?.replace(/^utf-?16.*/i, 'utf-8');
}

function decoderFor(label: string | undefined): TextDecoder | undefined {
  try {
    return label ? new TextDecoder(label) : undefined;
  } catch {
    return undefined;
  }
}
