import type { Bytes } from '@world/sdk';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGunzip, createGzip } from 'node:zlib';
import { extract, type Header, pack } from 'tar-stream';

/** A file's `bytes` must be as many as its `size` says. */
export interface TarEntry extends Partial<Pick<Header, 'type' | 'size' | 'mode' | 'mtime' | 'linkname'>> {
  name: string;
  bytes?: Bytes;
}

type Entries = AsyncIterable<TarEntry>;

/** A .tar.gz, made as it is read. If an entry fails, so does this, and the archive never gets its end. */
export async function* packTar(entries: Entries, level?: number): AsyncGenerator<Buffer> {
  const [tar, gzip] = [pack(), createGzip({ level, chunkSize: 256 * 1024 })];
  const fill = async () => {
    for await (const { bytes = [], ...header } of entries) {
      await pipeline(Readable.from(bytes, { objectMode: false }), tar.entry(header));
    }
    tar.finalize();
  };
  const filling = fill().catch((error: Error) => void gzip.destroy(error));
  // The cause of a failure is the entry's, which `fill` passes on.
  tar.on('error', () => {}).pipe(gzip);
  try {
    yield* gzip;
  } finally {
    tar.destroy();
    await filling;
  }
}

/** Each entry's bytes must be read before the next entry is asked for. */
export async function* unpackTar(bytes: Bytes): Entries {
  const tar = extract();
  // A failure also reaches the loop below.
  pipeline(Readable.from(bytes, { objectMode: false }), createGunzip(), tar).catch(() => {});
  for await (const entry of tar) {
    const { name, type, size, mode, mtime, linkname } = entry.header;
    yield { name, type, size, mode, mtime, linkname, bytes: entry as AsyncIterable<Buffer> };
  }
}

const PART_CHARACTERS = 2 ** 22;

export function textEntry(name: string, text: string): TarEntry {
  const bytes = Buffer.from(text);
  return { name, size: bytes.length, bytes: [bytes] };
}

/** One value a line, in `name.jsonl`. A tar must know a file's size first, so a long list goes on in `name.2.jsonl`. */
export async function* jsonLines(name: string, values: AsyncIterable<object> | Iterable<object>): Entries {
  let [text, part] = ['', 1];
  const entry = () => textEntry(`${name}${part > 1 ? `.${part}` : ''}.jsonl`, text);
  for await (const value of values) {
    if (text.length >= PART_CHARACTERS) {
      yield entry();
      [text, part] = ['', part + 1];
    }
    text += `${JSON.stringify(value)}\n`;
  }
  yield entry();
}
