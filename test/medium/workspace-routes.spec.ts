import { AGENT_KEY } from '@test/support/gateway-driver';
import { clock, useTestOs } from '@test/support/test-os';
import { Store } from '@world/store';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { request } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { setImmediate as nextLoop } from 'node:timers/promises';

const MB = 2 ** 20;
const LARGE = randomBytes(MB / 2);
let os;

/** Not `fetch`, which would resolve the dots of a path. */
function begin(method, path, { key = AGENT_KEY, headers } = {}) {
  const options = { method, path: `/v1/workspace${path}`, agent: false };
  const sending = request(os.url, { ...options, headers: { authorization: `Bearer ${key}`, ...headers } });
  return sending.on('error', () => {});
}

async function answerTo(sending) {
  const [response] = await once(sending, 'response');
  const bytes = await buffer(response);
  const body = response.headers['content-type'].includes('json') && bytes.length > 0 ? JSON.parse(bytes) : {};
  return { status: response.statusCode, headers: response.headers, bytes, body, code: body.error?.code };
}

const put = (path, bytes, options) => answerTo(begin('PUT', path, options).end(bytes));
const call = (method, path, options) => answerTo(begin(method, path, options).end());
const get = (path, options) => call('GET', path, options);
const names = async (options) => (await get('', options)).body.data.map(({ name }) => name);
const keyWith = async (rules) => (await os.admin('POST', '/admin/keys', { name: 'crew', ...rules })).body.key;
const audited = async () =>
  (await os.admin('GET', '/admin/audit')).body.data.map(({ action, status }) => `${action} ${status}`).sort();

const rowsOf = async (table) =>
  (await os.app.get(Store).db.selectFrom(table).select('rowid').execute()).length;
async function untilRows(table, count) {
  while ((await rowsOf(table)) !== count) await nextLoop();
}

// Hooks run in the order in which they are declared, so this one finds the store still open.
afterEach(() => untilRows('blobs', 0).then(() => untilRows('blob_chunks', 0)));
const start = useTestOs();

describe("an agent's files over HTTP", () => {
  beforeEach(async () => (os = await start()));

  it('are written, read, listed and deleted, with one audit row each', async () => {
    const path = '/workspace/data/a.bin';
    expect((await put('/data/a.bin', LARGE)).body).toEqual({ status: 'ok', path, size: LARGE.length });
    expect((await get('/data/a.bin')).bytes.equals(LARGE)).toBe(true);
    expect((await get('/data/')).body).toEqual({
      data: [expect.objectContaining({ name: 'a.bin', type: 'file', size: LARGE.length })],
    });
    expect((await call('DELETE', '/data/a.bin')).body).toEqual({ status: 'ok', path });
    expect(await audited()).toEqual(['delete ok', 'list ok', 'read ok', 'write ok']);
    expect(await get('/data/a.bin')).toMatchObject({ status: 404, code: 'not_found' });
    expect((await get('/data')).body).toEqual({ data: [] });
  });

  it.each(['application/json', 'application/x-www-form-urlencoded', 'multipart/form-data', 'nonsense'])(
    'are taken as they are under the type %s',
    async (type) => {
      const bytes = Buffer.from('{a=b&\r\n\0\xff', 'latin1');
      await put('/a', bytes, { headers: { 'content-type': type } });
      expect((await get('/a')).bytes.equals(bytes)).toBe(true);
    },
  );

  it('may be empty, or come in chunks', async () => {
    expect((await put('/empty')).body.size).toBe(0);
    expect(await get('/empty')).toMatchObject({ status: 200, bytes: { length: 0 } });
    const sending = begin('PUT', '/chunked');
    sending.write('low ');
    await answerTo(sending.end('tide'));
    expect(String((await get('/chunked')).bytes)).toBe('low tide');
  });

  it.each([
    'a b.txt',
    ' a ',
    'größe 茶🍵',
    '100%',
    '%2e%2e',
    '%25',
    'a+b#c?d;e',
    '--append',
    '$HOME',
    '"a"',
    '~',
  ])('keep the name %j', async (name) => {
    const path = `/${encodeURIComponent(name)}`;
    await put(path, name);
    expect(await names()).toEqual([name]);
    const { bytes, headers } = await get(path);
    expect(String(bytes)).toBe(name);
    expect(decodeURIComponent(headers['content-disposition'].split("''")[1])).toBe(name);
  });

  it.each(['/../a', '/%2e%2e/a', '/..%2Fa', '/b/..%2f..%2fa', '/a%00b', '/a%', '/a%ff'])(
    'refuse %s',
    async (path) => {
      for (const method of ['PUT', 'GET', 'DELETE']) expect((await call(method, path)).status).toBe(400);
    },
  );

  it('tell a file from a folder', async () => {
    await put('/data/a', 'a');
    expect(await put('/data', LARGE)).toMatchObject({ status: 409, code: 'is_folder' });
    expect(await put('/data/a/b', 'b')).toMatchObject({ status: 409, code: 'not_folder' });
    expect(await put('/other/', 'b')).toMatchObject({ status: 400, code: 'invalid_path' });
  });

  it('are kept apart by agent, and need a key', async () => {
    const scout = { headers: { 'x-world-agent': 'scout' } };
    await put('/a', 'low tide', scout);
    expect([await names(scout), await names()]).toEqual([['a'], []]);
    expect((await os.run('file read a', { agent: 'scout' })).screen).toContain('low tide');
    expect((await get('/a', { ...scout, key: 'wrong' })).status).toBe(401);
  });

  it('are served so that a browser runs nothing', async () => {
    await put('/a.html', '<script>alert(1)</script>');
    expect((await get('/a.html')).headers).toMatchObject({
      'content-disposition': expect.stringMatching(/^attachment/),
      'content-security-policy': expect.stringContaining('sandbox'),
      'x-content-type-options': 'nosniff',
    });
  });

  it('are not touched by a dry run', async () => {
    const dry = { headers: { 'x-world-dry-run': 'true' } };
    await put('/a', 'a');
    expect((await put('/b', 'b', dry)).body.status).toBe('planned');
    expect((await call('DELETE', '/a', dry)).body.status).toBe('planned');
    expect(await names()).toEqual(['a']);
  });

  it('are written or deleted once for one Idempotency-Key', async () => {
    const [first, second] = ['1', '2'].map((key) => ({ headers: { 'idempotency-key': key } }));
    await put('/a', LARGE, first);
    await call('DELETE', '/a', second);
    await put('/a', 'newer');
    expect((await put('/a', LARGE, first)).body).toMatchObject({ status: 'ok', replayed: true });
    expect((await call('DELETE', '/a', second)).body).toMatchObject({ status: 'ok', replayed: true });
    expect((await put('/a', LARGE.subarray(1), first)).code).toBe('idempotency_key_reused');
    expect((await put('/b', LARGE, first)).code).toBe('idempotency_key_reused');
    expect(String((await get('/a')).bytes)).toBe('newer');
  });
});

describe('a transfer that does not finish', () => {
  beforeEach(async () => (os = await start()));

  it('leaves the old file', async () => {
    await put('/a', 'old');
    const sending = begin('PUT', '/a');
    sending.write(LARGE);
    await untilRows('blob_chunks', 2);
    sending.destroy();
    await untilRows('blobs', 0);
    expect(String((await get('/a')).bytes)).toBe('old');
  });

  it('is ended when it stalls, and keeps a ninth upload waiting until then', async () => {
    const stalled = Array.from({ length: 8 }, (_, index) => begin('PUT', `/${index}`));
    const answers = Promise.all(stalled.map(answerTo));
    for (const sending of stalled) sending.write(LARGE);
    await untilRows('blob_chunks', 16);
    const ninth = await clock.advanceUntil(put('/ninth', 'a'));
    expect(ninth).toMatchObject({ status: 429, code: 'too_many_transfers' });
    await clock.advance(30_000);
    for (const answer of await clock.advanceUntil(answers)) expect(answer.status).toBe(408);
    await put('/ninth', 'a');
    expect(await names()).toEqual(['ninth']);
  });

  it("is not ended by the server's limit for other requests", async () => {
    const server = os.app.getHttpServer();
    const [sending, connecting] = [begin('PUT', '/a'), once(server, 'connection')];
    sending.write(LARGE);
    await untilRows('blob_chunks', 2);
    const timeout = Object.assign(new Error('late'), { code: 'ERR_HTTP_REQUEST_TIMEOUT' });
    server.emit('clientError', timeout, ...(await connecting));
    expect((await answerTo(sending.end())).status).toBe(200);
  });

  it('leaves nothing in the store after HEAD, or when the reader leaves', async () => {
    await put('/a', Buffer.alloc(12 * MB));
    expect((await call('HEAD', '/a')).headers['content-length']).toBe(`${12 * MB}`);
    const [response] = await once(begin('GET', '/a').end(), 'response');
    response.destroy();
  });
});

describe('the policy on files over HTTP', () => {
  /** Sends no byte of the body that it announces. */
  function announce(size, options) {
    const sending = begin('PUT', '/a', { ...options, headers: { 'content-length': size } });
    sending.flushHeaders();
    return answerTo(sending).finally(() => sending.destroy());
  }

  it('deny by the allow list and by pause before the body is read, and audit that', async () => {
    os = await start();
    const key = await keyWith({ allow: ['file list'] });
    expect(await announce(MB, { key })).toMatchObject({ status: 403, code: 'denied' });
    expect((await get('/a', { key })).status).toBe(403);
    await os.admin('POST', '/admin/pause', {});
    expect((await announce(MB)).body.error.message).toContain('paused');
    expect((await call('DELETE', '/a')).status).toBe(403);
    expect(await names()).toEqual([]);
    expect(await audited()).toEqual([
      'delete denied',
      'list ok',
      'read denied',
      'write denied',
      'write denied',
    ]);
  });

  it('charge a budget once for each upload', async () => {
    os = await start();
    const key = await keyWith({ budgets: { 'file write': '2/h' } });
    const marked = { key, headers: { 'idempotency-key': '1' } };
    expect([(await put('/a', 'a', { key })).status, (await put('/a', 'b', marked)).status]).toEqual([
      200, 200,
    ]);
    expect((await announce(MB, { key })).body.error.message).toContain('budget');
    expect((await put('/a', 'b', marked)).body.replayed).toBe(true);
  });

  it.each([
    ['SHELL_FILE_MB', 413],
    ['WORLD_STORAGE_MB', 507],
  ])('hold an upload to %s, announced or not', async (setting, status) => {
    os = await start({ env: { [setting]: '1' } });
    const refusal = { status, body: { error: { message: expect.stringContaining(setting) } } };
    expect(await announce(MB + 1)).toMatchObject(refusal);
    const sending = begin('PUT', '/a');
    sending.write(Buffer.alloc(MB + 1));
    expect(await answerTo(sending)).toMatchObject(refusal);
    sending.destroy();
    expect(await names()).toEqual([]);
  });

  it('hold a workspace to its size', async () => {
    os = await start({ env: { SHELL_WORKSPACE_MB: '1' } });
    expect(await put('/a', Buffer.alloc(MB + 1))).toMatchObject({ status: 507, code: 'workspace_full' });
  });

  it('hold a write and a read for approval', async () => {
    os = await start();
    const key = await keyWith({ approve: ['file write', 'file read'] });
    const decide = async ({ status, body }, decision = 'approve') => {
      expect({ status, body }).toMatchObject({ status: 202, body: { status: 'pending', held: true } });
      await os.admin('POST', `/admin/approvals/${body.job}/${decision}`, {});
      await os.idle();
      return body.job;
    };
    await decide(await put('/rejected', LARGE, { key }), 'reject');
    const marked = { key, headers: { 'idempotency-key': '1' } };
    const held = await put('/a', LARGE, marked);
    expect((await put('/a', LARGE, marked)).body.job).toBe(held.body.job);
    expect(await names({ key })).toEqual([]);
    await decide(held);

    const { body } = await get('/a', { key });
    const result = `/a?job=${await decide(await get(`/a?job=${body.job}`, { key }))}`;
    expect((await get(result)).code).toBe('job_not_found');
    expect((await get(result.replace('/a', '/b'), { key })).code).toBe('job_not_found');
    expect((await get(result, { key })).bytes.equals(LARGE)).toBe(true);
    await untilRows('blobs', 0);
    expect(await get(result, { key })).toMatchObject({ status: 410, code: 'content_gone' });
  });
});
