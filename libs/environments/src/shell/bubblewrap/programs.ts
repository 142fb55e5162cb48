import { findOnPath } from '@world/common';
import type { ChildProcess } from 'node:child_process';

export const SYSTEM_PATH = '/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin';

export function requireProgram(name: string, searchPath?: string): string {
  const found = findOnPath(name, searchPath);
  if (!found) throw new Error(`${name} is not on the PATH`);
  return found;
}

/** Makes any text one word for a shell. */
export function shellQuote(text: string): string {
  return `'${text.replaceAll('\0', '').replaceAll("'", String.raw`'\''`)}'`;
}

export function isAlive({ exitCode, signalCode }: ChildProcess): boolean {
  return exitCode === null && signalCode === null;
}

/** Ends a detached child with all that stayed in its process group. */
export function killGroup({ pid }: ChildProcess): void {
  try {
    if (pid) process.kill(-pid, 'SIGKILL');
  } catch {
    // It has just ended by itself.
  }
}
