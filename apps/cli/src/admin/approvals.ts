import type { Approval, Decision } from '@world/admin-api';
import { connect } from '../connect';
import { quote } from '../output/print';
import { formatWaiting, listWaiting, type WaitingOptions } from './waiting';

const pathOf = (id: string) => `/admin/approvals/${encodeURIComponent(id)}`;

export function list(options: WaitingOptions): Promise<void> {
  return listWaiting('approvals', options, {
    format: formatApproval,
    whenEmpty: 'Nothing is waiting for approval.',
    next: 'world approvals approve <id>, or world approvals reject <id> [reason]',
  });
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

export function formatApproval(approval: Approval): string {
  const { command, preview } = approval;
  const meaning = preview ? ['  which stands for:', ...quote(preview)] : [];
  return formatWaiting(approval, [...quote(command), ...meaning]);
}
