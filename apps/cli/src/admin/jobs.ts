import { connect } from '../connect';

interface Cancellation {
  /** `cancelling` if it had started. */
  status: 'cancelled' | 'cancelling';
}

export async function cancel(id: string): Promise<void> {
  const path = `/admin/jobs/${encodeURIComponent(id)}/cancel`;
  const { status } = await connect('admin').request<Cancellation>('post', path, { body: {} });
  console.log(
    status === 'cancelled'
      ? `Cancelled ${id}.`
      : `Stopping ${id}. It had started, and what it has done stays done.`,
  );
}
