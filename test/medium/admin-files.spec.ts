import { ADMIN_KEY, AGENT_KEY } from '@test/support/gateway-driver';
import { useTestOs } from '@test/support/test-os';
import { Store } from '@world/store';
import { randomBytes } from 'node:crypto';

const start = useTestOs();
let os, files, key;

const call = (method, path, body, token = ADMIN_KEY) =>
  fetch(os.url + files + path, { method, body, headers: { authorization: `Bearer ${token}` } });
const errorOf = async (response) => [response.status, (await response.json()).error.code];

async function startWith(rules = {}, env = {}) {
  os = await start({ env });
  key = (await os.admin('POST', '/admin/keys', { name: 'crew', ...rules })).body.key;
  const { id } = (await os.admin('POST', '/admin/agents', { key: 'crew', name: 'scout' })).body;
  files = `/admin/agents/${id}/files`;
}

describe("an operator's access to an agent's files", () => {
  it('lists, takes and gives the files that the agent sees', async () => {
    await startWith();
    expect((await os.admin('GET', `${files}/`)).body).toEqual({ data: [] });

    const bytes = randomBytes(300_000);
    const path = `/data/${encodeURIComponent('50% é #1.bin')}`;
    expect(await (await call('PUT', path, bytes)).json()).toEqual({
      status: 'ok',
      path: '/workspace/data/50% é #1.bin',
      size: bytes.length,
    });
    expect(Buffer.from(await (await call('GET', path)).arrayBuffer()).equals(bytes)).toBe(true);
    expect((await os.admin('GET', `${files}/`)).body.data).toEqual([
      { name: 'data', type: 'folder', size: null, modified: expect.any(String) },
    ]);
    expect((await os.admin('GET', `${files}/data/`)).body.data).toMatchObject([{ size: bytes.length }]);
    expect((await os.run('file list data', { key, agent: 'scout' })).screen).toContain('50% é #1.bin');
  });

  it.each(['page.html', 'notes.txt', 'chart.png'])(
    'gives %s as an attachment that cannot run',
    async (name) => {
      await startWith();
      await call('PUT', `/${name}`, '<script>1</script>');
      const { headers } = await call('GET', `/${name}`);
      expect(headers.get('content-disposition')).toMatch(/^attachment;/);
      expect(headers.get('content-security-policy')).toMatch(/^sandbox;/);
      expect(headers.get('content-type')).not.toContain('html');
    },
  );

  it.each([
    ['an allow list', { allow: ['exo *'] }],
    ['approvals', { approve: ['*'] }],
    ['budgets', { budgets: { '*': '0/d' } }],
  ])(
    "meets neither the key's pause nor its %s, and leaves no job or audit row of the agent's",
    async (_, rules) => {
      await startWith(rules);
      const store = os.app.get(Store);
      await store.accounts.pauseAll({ paused: true, hardPaused: true });
      await os.admin('GET', '/admin/keys');

      expect((await call('PUT', '/a.txt', 'tide')).status).toBe(200);
      expect(await (await call('GET', '/a.txt')).text()).toBe('tide');
      expect((await os.admin('GET', `${files}/`)).body.data).toHaveLength(1);
      const audit = (await os.admin('GET', '/admin/audit')).body.data;
      expect(audit.filter(({ environment }) => environment.includes('file'))).toEqual([]);
      expect(await store.db.selectFrom('jobs').select('id').execute()).toEqual([]);
    },
  );

  it('names what is wrong with a request', async () => {
    await startWith({}, { SHELL_FILE_MB: '1' });
    expect(await errorOf(await call('PUT', '/big', Buffer.alloc(2 ** 20 + 1)))).toEqual([413, 'too_large']);
    expect(await errorOf(await call('PUT', '/folder/', 'a'))).toEqual([400, 'invalid_path']);
    expect(await errorOf(await call('GET', '/..%2F..%2Fworld.sqlite'))).toEqual([400, 'invalid_path']);
    expect(await errorOf(await call('GET', '/a%00b'))).toEqual([400, 'invalid_path']);
    expect(await errorOf(await call('GET', '/missing/'))).toEqual([404, 'not_found']);
    expect((await call('GET', '/', undefined, AGENT_KEY)).status).toBe(403);
    expect((await os.admin('GET', '/admin/agents/nobody/files/')).body.error.code).toBe('agent_not_found');
  });
});
