import type { Approval, Decision, Page } from '@world/admin-api';
import { connect } from '../connect';
import { escapeInvisible } from '../output/escape';
import { printJson, quote } from '../output/print';

const pathOf = (id: string) => `/admin/approvals/${encodeURIComponent(id)}`;

export async function list({ json, after }: { json?: boolean; after?: string }): Promise<void> {
  const query = { after: after || undefined };
  const reply = await connect('admin').request<Page<Approval>>('get', '/admin/approvals', { query });
  if (json) return printJson(reply);
  if (reply.data.length === 0) return console.log('Nothing is waiting for approval.');
  console.log(reply.data.map(formatApproval).join('\n\n'));
  if (reply.has_more) console.log(`\nMore: world approvals list --after ${reply.data.at(-1)!.id}`);
  console.log('\nNext: world approvals approve <id>, or world approvals reject <id> [reason]');
}

export async function approve(id: string): Promise<void> {
  const { status, reason } = await connect('admin').request<Decision>('post', `${pathOf(id)}/approve`, {
    body: {},
  });
  if (status !== 'approved') throw new Error(`${id} will not run. ${reason}`);
  console.log(`Approved ${id}.`);
}

export async function reject(id: string, reason: string): Promise<void> {
  await connect('admin').request('post', `${pathOf(id)}/reject`, { body: { reason: reason || undefined } });
  console.log(`Rejected ${id}.`);
}

export function formatApproval({ id, key, agent, command, preview, expires_at }: Approval): string {
  return [
    `${id}  key ${key}${agent ? `, agent ${agent}` : ''}, expires ${expires_at}`,
    ...quote(command),
    ...(preview ? ['  which stands for:', ...quote(preview)] : []),
  ]
    .map(escapeInvisible)
    .join('\n');
}
