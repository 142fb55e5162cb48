import type { Bytes, Content, Files } from '@world/sdk';
import { FILES_QUEUE } from '../catalogue';
import type { PartRunner } from './part-runner';

/** The workspace for a process that may not have it: each use is a `file` command, on a worker that does. */
export class WorkspaceFiles implements Files {
  constructor(private readonly parts: PartRunner) {}

  read(path: string): Promise<Content> {
    return this.parts.read({ queue: FILES_QUEUE, action: 'read', text: path, flags: { raw: 'true' } });
  }

  write(path: string, bytes: Bytes, { keep = false } = {}): Promise<string> {
    const flags = keep ? { keep: 'true' } : undefined;
    return this.parts.feed({ queue: FILES_QUEUE, action: 'write', text: path, flags }, bytes);
  }
}
