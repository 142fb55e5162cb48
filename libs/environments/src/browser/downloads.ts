import type { Tab } from '@world/browser';
import { messageOf } from '@world/common';
import type { Files, Result } from '@world/sdk';
import { withNotices } from '../notices';

const FOLDER = '/workspace/downloads';

/** Moves the finished downloads into the workspace, and gives a line about each. A failure does not undo the action. */
export async function saveDownloads(tab: Tab, files: Files): Promise<string[]> {
  const lines: string[] = [];
  for (const { name, bytes } of tab.takeDownloads()) {
    const line = await files.write(`${FOLDER}/${name}`, bytes, { keep: true }).then(
      (written) => `Download: ${written}`,
      (error: unknown) => `The download ${name} could not be saved: ${messageOf(error)}`,
    );
    lines.push(line);
  }
  return lines;
}

/** For a `read`, which may not write to the workspace. */
export function withWaitingDownloads(result: Result, { waitingDownloads: names }: Tab): Result {
  if (names.length === 0) return result;
  const waiting = withNotices(result, [`Downloaded, but not yet in your workspace: ${names.join(', ')}`]);
  return { ...waiting, hints: ['browser save', ...(result.hints ?? [])] };
}
