import { randomUUID } from 'node:crypto';
import { writeJsonFile } from '../../shared/json-file';
import type { AIbitatPlugin } from '../aibitat';

/** Keeps `chats` in a JSON file, by default a new one under `history/`. Pass its content as `chats` to resume. */
export function fileHistory({ filename }: { filename?: string } = {}): AIbitatPlugin {
  return {
    name: 'file-history',
    setup(aibitat) {
      const path = filename ?? newFilename();
      const save = () => writeJsonFile(path, aibitat.chats);
      aibitat.onMessage(save).onInterrupt(save).onError(save).onTerminate(save);
    },
  };
}

function newFilename(): string {
  const time = new Date().toISOString().slice(0, 19).replaceAll(':', '-');
  return `history/chat-${time}-${randomUUID().slice(0, 8)}.json`;
}
