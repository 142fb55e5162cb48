import type { Key, KeySecret, PauseState } from '@world/admin-api';
import { connect } from '../connect';
import { printJson, printTable } from '../output/print';
import { formatRates, parseRates, parseSpend, split } from './rates';

export interface KeyOptions {
  allow?: string[];
  approve?: string[];
  budget?: string[];
  spend?: string[];
  clear?: string[];
  json?: boolean;
}

/** An older gateway does not give these fields. */
type Later = 'spend' | 'storage_bytes';
type ListedKey = Omit<Key, Later> & Partial<Pick<Key, Later>>;

const admin = () => connect('admin');
const pathOf = (name: string) => `/admin/keys/${encodeURIComponent(name)}`;
const listKeys = () => admin().request<PauseState & { data: ListedKey[] }>('get', '/admin/keys');

export async function list(json?: boolean): Promise<void> {
  const reply = await listKeys();
  if (json) return printJson(reply);
  const hasCaps = reply.data.some(({ spend }) => spend);
  const rows = reply.data.map(({ name, allow, approve, budgets, spend, paused, hard, storage_bytes }) => [
    name,
    hard || reply.hard ? 'paused (hard)' : paused || reply.paused ? 'paused' : 'active',
    allow ? allow.join(', ') || 'nothing' : '*',
    approve.join(', ') || '-',
    formatRates(budgets),
    storage_bytes === undefined ? '-' : formatBytes(storage_bytes),
    ...(hasCaps ? [formatRates(spend)] : []),
  ]);
  printTable(
    ['NAME', 'STATE', 'ALLOW', 'APPROVE', 'BUDGETS', 'STORAGE', ...(hasCaps ? ['SPEND'] : [])],
    rows,
  );
}

export async function create(name: string, options: KeyOptions): Promise<void> {
  printSecret(
    await admin().request('post', '/admin/keys', { body: { name, ...rulesOf(options) } }),
    options.json,
  );
}

export async function change(name: string, options: KeyOptions): Promise<void> {
  const changes = {
    ...Object.fromEntries((options.clear ?? []).map((kind) => [kind, null])),
    ...rulesOf(options),
  };
  if (Object.keys(changes).length === 0) {
    throw new Error('Give --allow, --approve, --budget, --spend or --clear.');
  }
  await admin().request('patch', pathOf(name), { body: changes });
  console.log(`Changed the key ${name}.`);
}

export async function rotate(name: string, json?: boolean): Promise<void> {
  printSecret(await admin().request('post', `${pathOf(name)}/rotate`, { body: {} }), json);
}

export async function revoke(name: string): Promise<void> {
  await admin().request('delete', pathOf(name));
  console.log(`Revoked the key ${name}.`);
}

export async function pause(key?: string, hard?: boolean): Promise<void> {
  await admin().request('post', '/admin/pause', { body: { key, hard } });
  const reads = hard ? 'reads that cost nothing' : 'reads';
  console.log(`Paused ${key === undefined ? 'all keys' : `the key ${key}`}. Only ${reads} will run.`);
}

export async function resume(key?: string): Promise<void> {
  await admin().request('post', '/admin/resume', { body: { key } });
  const { data, paused } = await listKeys();
  const still = data.filter((each) => each.paused).map(({ name }) => name);
  if (paused) console.log('All keys are still paused. "world resume" lifts that.');
  else if (key !== undefined) console.log(`Resumed the key ${key}.`);
  else {
    console.log(still.length > 0 ? `Resumed, but for keys paused by name: ${still.join(', ')}.` : 'Resumed.');
  }
}

/** Alone on standard output, for `KEY=$(world keys create …)`. */
function printSecret(secret: KeySecret, json?: boolean): void {
  if (json) return printJson(secret);
  console.error(`The key ${secret.name}. It cannot be shown again:`);
  console.log(secret.key);
}

/** In the megabytes of `WORLD_STORAGE_MB`, or in kilobytes below one of those. */
function formatBytes(bytes: number): string {
  return bytes < 2 ** 20 ? `${Math.ceil(bytes / 2 ** 10)} KB` : `${(bytes / 2 ** 20).toFixed(1)} MB`;
}

function rulesOf({ allow, approve, budget, spend }: KeyOptions): object {
  return {
    ...(allow && { allow: split(allow) }),
    ...(approve && { approve: split(approve) }),
    ...(budget && { budgets: parseRates(budget, 'a budget as "twitter post=5/h"') }),
    ...(spend && { spend: parseSpend(spend) }),
  };
}
