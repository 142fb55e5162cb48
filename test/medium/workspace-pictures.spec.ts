import { startFakeX } from '@test/fakes/x';
import { startFakeXProxy } from '@test/fakes/x-proxy';
import { AGENT_KEY } from '@test/support/gateway-driver';
import { createKey } from '@test/support/lab-world';
import { GIF, JPEG, LARGE_GIF, PNG } from '@test/support/pictures';
import { clock, useTestOs } from '@test/support/test-os';
import { DAY_MS } from '@world/common';
import { Settings } from '@world/config';
import { Store } from '@world/store';

const startOs = useTestOs();
let os, fake;
afterEach(() => fake?.close().then(() => (fake = undefined)));

async function start(env) {
  os = await startOs({ env });
  os.app.get(Settings).server.port = Number(new URL(os.url).port);
}

async function put(path, body, key = AGENT_KEY) {
  const headers = { authorization: `Bearer ${key}`, connection: 'close' };
  expect((await fetch(`${os.url}/v1/workspace/${path}`, { method: 'PUT', headers, body })).status).toBe(200);
}

const urlIn = (text) => /http:\S+\/images\/\w+\.\w+/.exec(text)[0];
const bytesAt = async (url) => (await os.app.get(Store).images.find(url.split('/').at(-1)))?.bytes;
const idOn = ({ screen }) => /(?:Posted as|Saved as draft) (\d+)/.exec(screen)[1];

describe.each([
  [
    'the local timeline',
    async () => undefined,
    async (key) => bytesAt(urlIn((await os.run('twitter profile', { key })).screen)),
  ],
  ["X's API", startFakeX, async (_key, id) => fake.site.post(id).media],
  ['x-proxy', startFakeXProxy, async () => bytesAt(fake.requests.at(-1).json.media_url)],
])('a picture from the workspace, on %s', (_name, startFake, lastPosted) => {
  it.each(['post', 'draft'])('goes out in a %s as the approver saw it', async (kind) => {
    await start((fake = await startFake())?.env);
    const key = await createKey(os, 'crew', { approve: ['twitter post'] });
    await put('out/a.png', PNG, key);
    const composing = 'Rain --media_url out/a.png';
    const draft = kind === 'draft' && idOn(await os.run(`twitter save_draft ${composing}`, { key }));
    const job = await os.jobOf(draft ? `twitter post_draft ${draft}` : `twitter post ${composing}`, { key });
    await put('out/a.png', JPEG, key);

    const [{ preview }] = (await os.admin('GET', '/admin/approvals')).body.data;
    expect(Buffer.from(await (await fetch(urlIn(preview))).arrayBuffer()).equals(PNG)).toBe(true);
    await os.admin('POST', `/admin/approvals/${job}/approve`, {});
    await os.idle();
    const id = idOn(await os.run(`jobs show ${job}`, { key }));
    expect(PNG.equals(await lastPosted(key, id))).toBe(true);
  });
});

describe('a picture from the workspace', () => {
  it('makes the same post by its bytes, and not by its name or the address of the gateway', async () => {
    await start();
    await Promise.all([put('a.png', PNG), put('b.png', PNG)]);
    const post = async (path) => idOn(await os.run(`twitter post Rain --media_url ${path}`));
    const first = await post('a.png');
    os.app.get(Settings).server.publicUrl = 'https://world.example';
    expect(await post('/workspace/b.png')).toBe(first);
    await put('a.png', GIF);
    expect(await post('a.png')).not.toBe(first);
    expect((await os.run(`twitter reply ${first} More --media_url b.png`)).status).toBe('ok');
  });

  it('is kept for a draft, also after it was used in a post', async () => {
    await start();
    await put('a.png', PNG);
    const draft = idOn(await os.run('twitter save_draft Later --media_url a.png'));
    await os.run('twitter post Now --media_url a.png');
    clock.jump(89 * DAY_MS);
    expect((await os.run(`twitter post_draft ${draft}`)).status).toBe('ok');
  });

  it.each([
    ['missing.png', undefined, 'missing.png'],
    ['../a.png', undefined, 'workspace'],
    ['page.png', '<svg></svg>', 'not a PNG'],
    ['large.png', Buffer.concat([PNG, LARGE_GIF]), 'too large'],
    ['large.gif', Buffer.concat([LARGE_GIF, LARGE_GIF, LARGE_GIF]), 'too large'],
  ])('is refused as %s, before anybody is asked', async (path, bytes, cause) => {
    await start();
    const key = await createKey(os, 'crew', { approve: ['twitter post'] });
    if (bytes) await put(path, bytes, key);
    const refusal = { status: 'error', screen: expect.stringContaining(cause) };
    expect(await os.run(`twitter post Rain --media_url ${path}`, { key })).toMatchObject(refusal);
  });

  it('is not copied for a key that is at its storage limit', async () => {
    await start({ WORLD_STORAGE_MB: '1' });
    await put('a.png', PNG);
    while ((await os.statusOf(`exo create_note ${'tide '.repeat(18_000)}`)) === 'ok');
    expect(await os.statusOf('twitter post Rain --media_url a.png')).toBe('denied');
    expect(await os.app.get(Store).db.selectFrom('images').select('name').execute()).toEqual([]);
  });
});
