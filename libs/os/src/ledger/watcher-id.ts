import { hostname } from 'node:os';

/** This process, as the ledger names the watcher of a job. */
export const THIS_WATCHER = `${hostname()}:${process.pid}`;

/** True for a process of this machine that has ended. At start, that includes an earlier one with our own id. */
export function hasDiedHere(watcher: string): boolean {
  const [host, pid] = watcher.split(':');
  if (host !== hostname()) return false;
  if (watcher === THIS_WATCHER) return true;
  try {
    process.kill(Number(pid), 0);
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ESRCH';
  }
}
