import { formatSize, formatTime, HOUR_MS, KeyedLock, MB } from '@world/common';
import type { Settings } from '@world/config';
import { aside, CommandError, type OsContext, type Result } from '@world/sdk';
import { gatewayUrl, SHARED_ROUTE, type Store } from '@world/store';
import type { OpenFile } from '@world/workspace';
import { posix } from 'node:path';

/** Copies files into the database, where any gateway can serve them. */
export class Shares {
  /** A copy counts towards its key's storage only when it is complete, so one key's are made in turn. */
  private readonly lock = new KeyedLock();

  constructor(
    private readonly settings: Settings,
    private readonly store: Store,
  ) {}

  async add(file: OpenFile, { agent }: OsContext): Promise<Result> {
    const { fileMb, shareHours } = this.settings.shell;
    const size = `${file.path} is ${formatSize(file.size)}`;
    if (file.size > fileMb * MB) {
      throw new CommandError(`${size}, over the limit of ${fileMb} MB (SHELL_FILE_MB).`, {
        code: 'too_large',
      });
    }
    const gateway = await gatewayUrl(this.settings, this.store.images);
    return this.lock.run(agent.account, async () => {
      const room = this.settings.storage.limitMb * MB - (await this.store.storage.usedByName(agent.account));
      if (file.size > room) {
        const left = `this key has room for ${formatSize(Math.max(0, Math.floor(room)))} more (WORLD_STORAGE_MB)`;
        throw new CommandError(`${size}, and ${left}. Shared copies count until they expire.`, {
          code: 'too_large',
        });
      }
      const sharedAs = posix.basename(file.path);
      const expiresAt = Date.now() + Math.round(shareHours * HOUR_MS);
      const { id } = await this.store.blobs.add(file.chunks(), { agentId: agent.id, expiresAt, sharedAs });
      const about = `A copy of ${file.path} (${formatSize(file.size)}), for anyone with this link until ${formatTime(expiresAt)}:`;
      return { output: [aside(`${about}\n`), `${gateway}/${SHARED_ROUTE}/${id}/${nameInLink(sharedAs)}`] };
    });
  }
}

/** Only for people, and for tools that name a download after its address. It must survive being pasted anywhere. */
function nameInLink(name: string): string {
  return name.replace(/[^\w.-]+/g, '_').replace(/[.-]+$/, '') || 'file';
}
