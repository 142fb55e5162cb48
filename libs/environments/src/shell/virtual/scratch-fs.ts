import { InMemoryFs, type FileContent } from 'just-bash';
import { isUtf8 } from 'node:buffer';
import type { StreamName } from '../sandbox';

export const STDOUT_DEVICE = '/dev/.stdout';
export const STDERR_DEVICE = '/dev/.stderr';

export type WriteOptions = Parameters<InMemoryFs['writeFile']>[2];

export function toBytes(content: FileContent, options: WriteOptions): Uint8Array {
  if (typeof content !== 'string') return content;
  return Buffer.from(content, typeof options === 'string' ? options : options?.encoding);
}

/** Text that came through `read` has one character for each byte. just-bash mends that only in its own result. */
function toOutput(content: FileContent, options: WriteOptions): Uint8Array {
  if (typeof content === 'string' && !/[\u0100-\uffff]/.test(content)) {
    const bytes = Buffer.from(content, 'latin1');
    if (isUtf8(bytes)) return bytes;
  }
  return toBytes(content, options);
}

/** Everything outside the workspace: memory that lasts for one command, and the devices. */
export class ScratchFs extends InMemoryFs {
  /** Where the latest step ran. */
  lastFolder?: string;

  constructor(
    maxTotalBytes: number,
    private readonly print: (stream: StreamName, bytes: Uint8Array) => void,
  ) {
    super({}, { maxTotalBytes });
    this.mkdirSync('/tmp');
  }

  override async writeFile(path: string, content: FileContent, options?: WriteOptions): Promise<void> {
    if (path !== '/dev/null') await super.writeFile(path, content, options);
  }

  override async appendFile(path: string, content: FileContent, options?: WriteOptions): Promise<void> {
    if (path === STDERR_DEVICE) return this.print('stderr', toOutput(content, options));
    if (path.startsWith(STDOUT_DEVICE)) {
      this.lastFolder = path.slice(STDOUT_DEVICE.length) || '/';
      return this.print('stdout', toOutput(content, options));
    }
    if (path !== '/dev/null') await super.appendFile(path, content, options);
  }
}
