import { hostname } from 'node:os';

/** This process, as the ledger names the owner of a job. */
export const THIS_OWNER = `${hostname()}:${process.pid}`;

/** True for a process of this machine that has ended. At start, that includes an earlier one with our own id. */
export function hasDiedHere(owner: string): boolean {
  const [host, pid] = owner.split(':');
  if (host !== hostname()) return false;
  if (owner === THIS_OWNER) return true;
  try {
    process.kill(Number(pid), 0);
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ESRCH';
  }
}
