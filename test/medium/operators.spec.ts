import { addOperator } from '../support/operators';
import { useTestOs } from '../support/test-os';

const start = useTestOs();

it('adds, lists and removes operators, and shows a token only once', async () => {
  const os = await start();
  const token = await addOperator(os, 'watch@example.com', 'viewer');
  await addOperator(os, 'on-call', 'approver');
  const created_at = '2027-03-01T09:00:00.000Z';
  expect((await os.admin('GET', '/admin/operators?limit=1')).body).toEqual({
    data: [{ name: 'on-call', role: 'approver', created_at }],
    has_more: true,
  });
  expect((await os.admin('GET', '/admin/operators?after=on-call')).body).toEqual({
    data: [{ name: 'watch@example.com', role: 'viewer', created_at }],
    has_more: false,
  });
  expect(JSON.stringify((await os.admin('GET', '/admin/audit')).body)).not.toContain(token);

  const remove = (name) => os.admin('DELETE', `/admin/operators/${encodeURIComponent(name)}`);
  expect((await remove('watch@example.com')).body).toEqual({ name: 'watch@example.com', removed: true });
  for (const name of ['watch@example.com', 'on\0call', '%']) {
    expect(await remove(name)).toMatchObject({
      status: 404,
      body: { error: { code: 'operator_not_found' } },
    });
  }
});

it('names the fault of an operator that cannot be added', async () => {
  const os = await start();
  await addOperator(os, 'on-call', 'approver');
  for (const [fields, message] of [
    [{ name: 'On-Call' }, /already exists/],
    [{ name: 'admin key' }, /^name must be/],
    [{ name: 'Admin_Key' }, /would pass for whoever holds the admin key/],
    [{ name: '\u0430dmin-key' }, /^name must be/],
    [{ name: 'x'.repeat(101) }, /1 to 100/],
    [{ name: undefined }, /^name must be/],
    [{ role: 'owner' }, /one of viewer, approver, admin/],
    [{ token: 'chosen' }, /token should not exist/],
  ]) {
    const { status, body } = await os.admin('POST', '/admin/operators', {
      name: 'watch',
      role: 'viewer',
      ...fields,
    });
    expect([status, body.error.message]).toEqual([400, expect.stringMatching(message)]);
  }
  expect((await os.admin('GET', '/admin/operators')).body.data).toHaveLength(1);
});
