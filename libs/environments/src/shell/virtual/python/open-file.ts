import { MB } from '@world/common';
import type { CallShell, PythonTask } from './calls';
import { ErrnoError } from './emscripten';

/** The shell copies a file to append to it, so one over this size grows in steps of a quarter. */
const SMALL_FILE_BYTES = MB;

/** What the open files of one run share. */
export interface FileRules extends Pick<PythonTask, 'maxFileBytes'> {
  callShell: CallShell;
  /** Memory that is left for their content. */
  freeBytes: number;
}

/**
 * A file that Python has open. The shell's file system can only read, replace or append to a whole file. So writes at
 * the end are appended, and for anything else the content is held here and written back on closing.
 */
export class OpenFile {
  users = 0;
  isDeleted = false;
  private content?: Uint8Array;
  private isChanged = false;
  private unsent: Uint8Array[] = [];
  private unsentBytes = 0;

  constructor(
    private readonly rules: FileRules,
    private readonly path: () => string,
    public size: number,
  ) {}

  read(position: number, length: number): Uint8Array {
    return this.load().subarray(position, Math.min(this.size, position + length));
  }

  write(position: number, bytes: Uint8Array): void {
    if (position === this.size && !this.isChanged) this.append(bytes);
    else this.change();
    if (!this.content) return void (this.size += bytes.length);
    this.resize(Math.max(this.size, position + bytes.length));
    this.content.set(bytes, position);
  }

  truncate(size: number): void {
    if (size === 0 && !this.content) this.hold(new Uint8Array());
    this.change();
    this.resize(size);
    this.save();
  }

  /** It stays readable until it is closed, as temporary files expect. */
  keepAfterDeletion(): void {
    this.change();
    this.isDeleted = true;
  }

  save(): void {
    this.send();
    if (!this.isChanged || this.isDeleted) return;
    this.rules.callShell('write', this.path(), this.content!.slice(0, this.size));
    this.isChanged = false;
  }

  close(): void {
    try {
      this.save();
    } finally {
      this.rules.freeBytes += this.content?.length ?? 0;
    }
  }

  private append(bytes: Uint8Array): void {
    if (this.size + bytes.length > this.rules.maxFileBytes) throw new ErrnoError('EFBIG');
    this.unsent.push(bytes);
    this.unsentBytes += bytes.length;
    if (this.size < SMALL_FILE_BYTES || this.unsentBytes > this.size / 4) this.send();
  }

  private send(): void {
    if (this.unsentBytes === 0) return;
    const bytes = Buffer.concat(this.unsent.splice(0));
    this.unsentBytes = 0;
    this.rules.callShell('append', this.path(), bytes);
  }

  private change(): void {
    this.send();
    this.load();
    this.isChanged = true;
  }

  private load(): Uint8Array {
    if (this.content) return this.content;
    this.send();
    const content = this.hold(this.rules.callShell('read', this.path()));
    this.size = content.length;
    return content;
  }

  private resize(size: number): void {
    const old = this.content!;
    if (size > this.rules.maxFileBytes) throw new ErrnoError('EFBIG');
    if (size > old.length) {
      const roomy = Math.min(old.length * 2, old.length + this.rules.freeBytes);
      this.hold(new Uint8Array(Math.max(size, roomy))).set(old);
    }
    this.content!.fill(0, size, this.size);
    this.size = size;
  }

  private hold(content: Uint8Array): Uint8Array {
    const growth = content.length - (this.content?.length ?? 0);
    if (growth > this.rules.freeBytes) throw new ErrnoError('ENOMEM');
    this.rules.freeBytes -= growth;
    return (this.content = content);
  }
}
