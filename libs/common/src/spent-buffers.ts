import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

const BYTES_BETWEEN_COLLECTIONS = 2 * 2 ** 20;

type Collect = (options: { type: 'minor' }) => unknown;

let collect: Collect | undefined;
let spent = 0;

/**
 * For code that streams many bytes. Sockets and database drivers give a new buffer for each piece, and V8 lets 30 MB
 * or more of those pile up before it looks at them. Collecting only the young objects takes about a millisecond.
 */
export function freeSpentBuffers(bytes: number): void {
  if ((spent += bytes) < BYTES_BETWEEN_COLLECTIONS) return;
  spent = 0;
  (collect ??= findCollector())({ type: 'minor' });
}

/** The flag only affects contexts that are made while it is set. */
function findCollector(): Collect {
  if (globalThis.gc) return globalThis.gc;
  setFlagsFromString('--expose-gc');
  const found = runInNewContext('globalThis.gc') as Collect | undefined;
  setFlagsFromString('--no-expose-gc');
  return found ?? (() => {});
}
