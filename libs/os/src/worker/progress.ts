import { repeat } from '@world/common';
import type { Invocation } from '@world/jobs';
import { PAGE_CHARACTERS, type Passage } from '@world/sdk';
import type { Store } from '@world/store';
import { slicePassages, textOf } from '../screen';

const SAVE_EVERY_MS = 500;

/** Keeps the end of a job's output in its row for `jobs show`, once nobody waits for it. Gives the function that stops. */
export function saveProgress(store: Store, invocation: Invocation, soFar: () => Passage[]): () => void {
  let saved = '[]';
  const save = async () => {
    const passages = soFar();
    const progress = JSON.stringify(slicePassages(passages, textOf(passages).length - PAGE_CHARACTERS));
    // A read may not have its row yet.
    if (progress !== saved && (await store.jobs.saveProgress(invocation.id, progress))) saved = progress;
  };
  const start = () => {
    const stopSaving = repeat(SAVE_EVERY_MS, save, () => {});
    stop = stopSaving;
  };
  const waitMs = invocation.background ? 0 : invocation.waitUntil - Date.now() - SAVE_EVERY_MS;
  const timer = setTimeout(start, Math.max(waitMs, 0)).unref();
  let stop = () => clearTimeout(timer);
  return () => stop();
}
