import { AGENT_KEY } from '@test/support/gateway-driver';
import { createKey } from '@test/support/lab-world';
import { useTestOs } from '@test/support/test-os';
import { once } from 'node:events';
import { request } from 'node:http';

const MB = 2 ** 20;
const start = useTestOs();
const messages = JSON.stringify([{ role: 'user', content: 'help' }]);

async function post(os, path, body, key = AGENT_KEY) {
  const response = await fetch(os.url + path, {
    method: 'POST',
    headers: { authorization: `Bearer ${key}` },
    body,
  });
  return [response.status, (await response.json()).error?.code];
}

it('refuses a body that is nested too deeply or holds too many values, on every route', async () => {
  const os = await start();
  const withExtra = (json) => `{"messages":${messages},"input":"help","extra":${json}}`;
  const nested = (depth) => withExtra('['.repeat(depth - 1) + ']'.repeat(depth - 1));
  for (const path of ['/v1/chat/completions', '/v1/responses', '/mcp']) {
    expect(await post(os, path, nested(129))).toEqual([400, 'body_too_deep']);
    expect(await post(os, path, withExtra(`[${'0,'.repeat(500_000)}0]`))).toEqual([413, 'body_too_large']);
  }
  expect(await post(os, '/v1/responses', nested(128))).toEqual([200, undefined]);
  expect(await post(os, '/v1/responses', withExtra(JSON.stringify(['\\', '\\"[{'.repeat(1000)])))).toEqual([
    200,
    undefined,
  ]);
});

it("bounds the bytes in flight, keeps room for other keys and small requests, and frees an upload's room when it breaks off", async () => {
  const os = await start({ env: { WORLD_BODIES_MB: '64' } });
  const headers = { authorization: `Bearer ${AGENT_KEY}`, 'content-length': 16 * MB, expect: '100-continue' };
  const uploads = [1, 2, 3].map(() =>
    request(`${os.url}/v1/responses`, { method: 'POST', headers }).on('error', () => {}),
  );
  await Promise.all(uploads.map((upload) => once(upload, 'continue')));

  const large = JSON.stringify({ input: 'help', padding: 'x'.repeat(MB) });
  expect(await post(os, '/v1/responses', large)).toEqual([429, 'too_many_bytes']);
  expect(await os.statusOf('help')).toBe('ok');
  expect(await post(os, '/v1/responses', large, await createKey(os, 'other'))).toEqual([200, undefined]);

  uploads[0].destroy();
  while ((await post(os, '/v1/responses', large))[0] !== 200);
});
