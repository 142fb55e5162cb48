import { MB } from '@world/common';
import { posix } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { crc32, inflateRawSync } from 'node:zlib';
import { type Entry, fromBufferPromise, type ZipFile } from 'yauzl';
import { damaged, OfficeError } from './office-error';
import { parseXml, type Handlers, type Xml } from './xml';

const MAX_UNPACKED_MB = 200;
const MAX_UNPACKED_BYTES = MAX_UNPACKED_MB * MB;

const unpacksTooLarge = () =>
  new OfficeError(`The Office file is too large: it unpacks to more than ${MAX_UNPACKED_MB} MB.`);

/** What a part refers to. */
interface Relation {
  /** The last word of its type, such as `slide` or `hyperlink`. */
  type: string;
  /** The path of a part, or an address. */
  target: string;
}

export class Relations extends Map<string | undefined, Relation> {
  targetsOf(type: string): string[] {
    return [...this.values()].filter((relation) => relation.type === type).map(({ target }) => target);
  }

  /** The address of a link, if it is one that can be opened. */
  addressOf(id: string | undefined): string | undefined {
    const url = URL.parse(this.get(id)?.target ?? '');
    return url && /^(?:https?|mailto):$/.test(url.protocol) ? url.href : undefined;
  }
}

/** The ZIP archive of an Office file. A part is unpacked when it is asked for, and all of them share one limit. */
export class Archive {
  private bytesLeft = MAX_UNPACKED_BYTES;

  private constructor(
    private readonly zip: ZipFile,
    private readonly entries: Map<string, Entry>,
  ) {}

  /** Nothing if the archive has no readable list of entries. */
  static async open(bytes: Buffer): Promise<Archive | undefined> {
    try {
      const zip = await fromBufferPromise(bytes, { validateEntrySizes: false });
      const entries = new Map<string, Entry>();
      for await (const entry of zip.eachEntry()) entries.set(entry.fileName.toLowerCase(), entry);
      return new Archive(zip, entries);
    } catch {
      return undefined;
    }
  }

  /** Goes by the sizes that the archive states. `read` holds to the limit even if they are false. */
  requireModestSize(): void {
    const size = [...this.entries.values()].reduce((sum, entry) => sum + entry.uncompressedSize, 0);
    if (size > MAX_UNPACKED_BYTES) throw unpacksTooLarge();
  }

  has(path: string): boolean {
    return this.entries.has(path.toLowerCase());
  }

  async xml(path: string | undefined, handlers?: Handlers): Promise<Xml> {
    return parseXml(await this.read(path ?? ''), handlers);
  }

  /** For a part that a file can do without. */
  async optionalXml(path: string | undefined, handlers?: Handlers): Promise<Xml | undefined> {
    return path && this.has(path) ? this.xml(path, handlers) : undefined;
  }

  /** Of a part, or of the whole file if the path is empty. */
  async relationsOf(path: string): Promise<Relations> {
    const { dir, base } = posix.parse(path);
    const list = await this.optionalXml(posix.join(dir, '_rels', `${base}.rels`));
    return new Relations(
      list?.children.map(({ attributes: { Id, Type = '', Target = '', TargetMode } }) => {
        const target = TargetMode === 'External' ? Target : posix.resolve('/', dir, Target).slice(1);
        return [Id ?? '', { type: posix.basename(Type), target }];
      }),
    );
  }

  private async read(path: string): Promise<Buffer> {
    const entry = this.entries.get(path.toLowerCase());
    if (!entry) throw damaged('a part of it is missing');
    if (entry.isEncrypted()) throw new OfficeError('The Office file needs a password.');
    let bytes: Buffer;
    try {
      bytes = await buffer(await this.zip.openReadStreamPromise(entry, { decodeFileData: false }));
      if (entry.compressionMethod !== 0) {
        bytes = inflateRawSync(bytes, { maxOutputLength: this.bytesLeft + 1 });
      }
    } catch (error) {
      const isTooLarge = (error as NodeJS.ErrnoException).code === 'ERR_BUFFER_TOO_LARGE';
      throw isTooLarge ? unpacksTooLarge() : damaged('a part of it does not unpack');
    }
    if ((this.bytesLeft -= bytes.length) < 0) throw unpacksTooLarge();
    if (crc32(bytes) !== entry.crc32) throw damaged('a part of it fails its checksum');
    return bytes;
  }
}
