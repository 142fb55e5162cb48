import { script } from '@test/support/agent-script';
import { ADMIN_KEY } from '@test/support/gateway-driver';
import { useHostedOs } from '@test/support/hosted-os';
import { createKey } from '@test/support/lab-world';
import { addOperator, bearer, call } from '@test/support/operators';

const start = useHostedOs();

it('shows a viewer no key or token that was pasted into a task, instructions or a command', async () => {
  const os = await start();
  const [viewer, admin] = [await addOperator(os, 'watch', 'viewer'), await addOperator(os, 'owner', 'admin')];
  const { secret } = (await os.admin('POST', '/admin/webhooks', { url: os.url, events: ['spend.exhausted'] }))
    .body;
  const secrets = [ADMIN_KEY, admin, secret, await createKey(os, 'crew', {})];
  const words = `Use ${secrets.join(' ')}`;
  const { id } = (
    await os.admin('POST', '/admin/agents', { key: 'default', name: 'scout', instructions: words })
  ).body;
  const run = (await os.admin('POST', `/admin/agents/${id}/runs`, { task: words })).body;
  await os.run(`exo create_note ${words}`, { agent: 'scout' });
  const read = async (path, token = viewer) => (await call(os, 'GET', `/admin/${path}`, bearer(token))).body;

  for (const path of ['agents', `agents/${id}/notes`, 'runs', `runs/${run.id}`, 'audit', 'audit/export']) {
    const shown = JSON.stringify(await read(path));
    expect(shown).toContain('Use [hidden] [hidden] [hidden] [hidden]');
    for (const each of secrets) expect(shown).not.toContain(each);
  }
  // A search would give a token away letter by letter.
  expect((await read(`audit?kind=all&search=${admin.slice(0, 20)}`)).data).toEqual([]);
  for (const text of ['wi_operator_ is a prefix', admin, admin + '!']) {
    await os.run(`exo create_note ${text}`, { agent: 'scout' });
  }
  expect(await read(`agents/${id}/notes?search=wi_operator&limit=1`)).toMatchObject({
    data: [{ text: 'wi_operator_ is a prefix' }],
    has_more: false,
  });
  expect((await read(`agents/${id}`, admin)).instructions).toBe(words);
});

it("names who cancelled a run on its command's row", async () => {
  const os = await start();
  await createKey(os, 'crew', { approve: ['lab launch'] });
  const { id } = await os.runWith(await os.startRun(script('lab launch it'), { key: 'crew' }), 'waiting');
  await call(os, 'POST', `/admin/runs/${id}/cancel`, bearer(await addOperator(os, 'owner', 'admin')));
  expect((await os.admin('GET', '/admin/audit?action=launch')).body.data).toMatchObject([
    { operator: 'owner' },
  ]);
});
