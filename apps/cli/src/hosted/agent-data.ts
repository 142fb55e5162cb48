import type { DeletedAgent } from '@world/admin-api';
import { formatSize, HOUR_MS, plainFileName } from '@world/common';
import { createInterface } from 'node:readline/promises';
import { connect } from '../connect';
import { destinationOf, saveWhole } from '../files/local-files';
import { escapeInvisible } from '../output/escape';
import { printBytes, printLines } from '../output/print';
import { nameOf } from './agent-view';
import { find, type Target } from './agents';

export interface ExportOptions extends Target {
  output: string;
}

export interface DeleteOptions extends Target {
  yes?: boolean;
}

/** A worker first packs or removes the whole workspace. */
const TIMEOUT_MS = HOUR_MS;

export async function save(name: string, options: ExportOptions): Promise<void> {
  const agent = await find(name, options);
  const download = () => connect('admin').download(`/admin/agents/${agent.id}/export`, TIMEOUT_MS);
  if (options.output === '-') {
    if (process.stdout.isTTY) {
      throw new Error('An archive is not for a terminal. Redirect it, or name a file.');
    }
    return printBytes(await download());
  }
  const path = await destinationOf(
    options.output,
    `${plainFileName(agent.name || agent.key) || agent.id}.tar.gz`,
  );
  // It holds the agent's variables.
  process.umask(0o077);
  const size = await saveWhole(await download(), path);
  printLines([`Saved ${nameOf(agent)} in ${path} (${formatSize(size)}).`]);
}

export async function remove(name: string, options: DeleteOptions): Promise<void> {
  const agent = await find(name, options);
  if (
    !options.yes &&
    !(await confirm(`Delete ${nameOf(agent)} with all of its data? This cannot be undone.`))
  ) {
    throw new Error('Nothing was deleted.');
  }
  await connect('admin').request<DeletedAgent>('delete', `/admin/agents/${agent.id}`, {
    timeoutMs: TIMEOUT_MS,
  });
  printLines([`Deleted ${nameOf(agent)}. The audit and the usage figures keep their rows.`]);
}

async function confirm(question: string): Promise<boolean> {
  if (!process.stdin.isTTY) throw new Error('There is no terminal to ask on. Add --yes to delete the agent.');
  const lines = createInterface({ input: process.stdin, output: process.stderr });
  // Ctrl+C and Ctrl+D reject.
  const answer = await lines.question(`${escapeInvisible(question)} [y/N] `).catch(() => '');
  lines.close();
  return /^y(es)?$/i.test(answer.trim());
}
