import type { Cancellation } from '@world/admin-api';
import { connect } from '../connect';

export async function cancel(id: string): Promise<void> {
  const path = `/admin/jobs/${encodeURIComponent(id)}/cancel`;
  const { status } = await connect('admin').request<Cancellation>('post', path, { body: {} });
  console.log(
    status === 'cancelled'
      ? `Cancelled ${id}.`
      : `Stopping ${id}. It had started, and what it has done stays done.`,
  );
}
