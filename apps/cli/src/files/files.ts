import type { Pending } from '@world/client';
import { formatSize, formatTime } from '@world/common';
import { basename, posix } from 'node:path';
import { connect } from '../connect';
import { escapeInvisible } from '../output/escape';
import { printBytes, printJson, printTable } from '../output/print';
import { destinationOf, openLocal, saveWhole } from './local-files';

export interface FilesOptions {
  agent?: string;
  job?: string;
  json?: boolean;
}

const STANDARD = '-';

const workspace = () => connect('agent').workspace;
const say = (line: string) => console.log(escapeInvisible(line));

export async function list(folder: string | undefined, { json, ...options }: FilesOptions): Promise<void> {
  const result = await workspace().list(folder, options);
  if (result.status === 'pending') return reportPending(result, true);
  const { data } = result;
  if (json) return printJson({ data });
  if (data.length === 0) return say('The folder is empty.');
  printTable(
    ['NAME', 'SIZE', 'MODIFIED'],
    data.map(({ name, type, size, modified }) => [
      type === 'folder' ? `${name}/` : name,
      type === 'file' ? formatSize(size) : type,
      formatTime(Date.parse(modified)),
    ]),
  );
}

export async function put(local: string, path: string | undefined, options: FilesOptions): Promise<void> {
  const isNamed = path !== undefined && !/(^|\/)\.?$/.test(path);
  if (local === STANDARD && !isNamed) {
    throw new Error('Give the file a name, as in: world files put - notes.txt');
  }
  const source = local === STANDARD ? { bytes: process.stdin } : await openLocal(local);
  const result = await workspace()
    .put(isNamed ? path : posix.join(path ?? '', basename(local)), source, options)
    .finally(() => source.bytes.destroy());
  if (result.status === 'pending') return reportPending(result);
  say(`Wrote ${result.path} (${formatSize(result.size)}).`);
}

export async function get(path: string, local: string | undefined, options: FilesOptions): Promise<void> {
  const destination =
    local === STANDARD ? undefined : await destinationOf(local ?? '.', posix.basename(path));
  const result = await workspace().get(path, options);
  if (result.status === 'pending') return reportPending(result, true);
  if (!destination) return printBytes(result.bytes);
  // Not on standard output, which the destination may be.
  console.error(
    escapeInvisible(`Saved ${destination} (${formatSize(await saveWhole(result.bytes, destination))}).`),
  );
}

export async function remove(path: string, options: FilesOptions): Promise<void> {
  const result = await workspace().delete(path, options);
  if (result.status === 'pending') return reportPending(result);
  say(`Deleted ${result.path}.`);
}

function reportPending({ job, held }: Pending, hasResult = false): void {
  const next = hasResult
    ? `For its result, run this again with --job ${job}`
    : `See: world run jobs show ${job}`;
  console.error(escapeInvisible(`Job ${job} ${held ? 'awaits approval' : 'is still running'}. ${next}`));
  process.exitCode = 2;
}
