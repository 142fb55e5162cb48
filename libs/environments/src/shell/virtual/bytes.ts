import { bytesOutput, unsafeBytesFromLatin1 } from 'just-bash';
import { isUtf8 } from 'node:buffer';

const BYTES_OF_CHARACTER = /[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}/g;

/** just-bash keeps bytes in strings, one to a character. */
export function toByteString(bytes: Uint8Array): string {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString('latin1');
}

export function asStdout(bytes: Uint8Array) {
  return bytesOutput(unsafeBytesFromLatin1(toByteString(bytes)));
}

/**
 * Text that came through `read` has one character for each byte, and may be joined to text that did not. This decodes
 * such characters, unless the script spells them out itself.
 */
export function mendText(text: string, script = ''): string {
  return text.replace(BYTES_OF_CHARACTER, (characters) => {
    const bytes = Buffer.from(characters, 'latin1');
    return isUtf8(bytes) && !script.includes(characters) ? bytes.toString() : characters;
  });
}
