import { script } from '@test/support/agent-script';
import { ADMIN_KEY } from '@test/support/gateway-driver';
import { useHostedOs } from '@test/support/hosted-os';
import { createKey } from '@test/support/lab-world';
import { addOperator, bearer, call } from '@test/support/operators';
import { JPEG, PNG } from '@test/support/pictures';
import { clock, START } from '@test/support/test-os';
import { until } from '@test/support/until';
import { Store } from '@world/store';

const startOs = useHostedOs();
let os, key;

async function start({ plugins, approve = ['twitter post', 'lab launch'] } = {}) {
  os = await startOs({ plugins });
  key = await createKey(os, 'crew', { approve });
}
const get = async (path) => (await os.admin('GET', `/admin/${path}`)).body;
const show = async (command) => get(`approvals/${await os.jobOf(command, { key })}`);

it('pages through approvals, also past one that has been decided since', async () => {
  await start();
  for (const n of [1, 2, 3]) await os.jobOf(`lab launch ${n}`, { key });
  const all = await get('approvals');
  expect(all).toMatchObject({ data: { length: 3 }, has_more: false });
  expect(await get('approvals?limit=2')).toEqual({ data: all.data.slice(0, 2), has_more: true });
  const { id } = all.data[1];
  await os.admin('POST', `/admin/approvals/${id}/reject`, {});
  expect(await get(`approvals?after=${id}`)).toEqual({ data: all.data.slice(2), has_more: false });
  for (const path of [`approvals/${id}`, `questions/${all.data[0].id}`, 'approvals/%00']) {
    expect((await os.admin('GET', `/admin/${path}`)).status).toBe(404);
  }
});

it('says how a job ended, and shows its output only to an admin', async () => {
  await start({ approve: ['exo create_note'] });
  const [rejected, approved] = [
    await os.jobOf('exo create_note a', { key }),
    await os.jobOf('exo create_note b', { key }),
  ];
  expect(await get(`jobs/${rejected}`)).toEqual({ id: rejected, status: 'pending', screen: null });
  await os.admin('POST', `/admin/approvals/${rejected}/reject`, { reason: 'Too short' });
  await os.admin('POST', `/admin/approvals/${approved}/approve`);
  await until(async () =>
    expect(await get(`jobs/${approved}`)).toMatchObject({ status: 'ok', screen: 'Saved note 1.' }),
  );

  const viewer = bearer(await addOperator(os, 'wallboard', 'viewer'));
  const asViewer = async (id) => (await call(os, 'GET', `/admin/jobs/${id}`, viewer)).body.screen;
  expect([await asViewer(rejected), await asViewer(approved)]).toEqual([
    'Denied: an operator rejected it: Too short',
    '',
  ]);
  expect((await os.admin('GET', '/admin/jobs/%00')).status).toBe(404);
});

it("gives the agent's own commands that came before", async () => {
  await start();
  await os.run('lab look first', { key });
  clock.jump(1);
  await os.run('lab make second', { key });
  await os.run('lab look other', { key, agent: 'scout' });
  await os.run('lab look other');
  const job = await os.jobOf('lab launch it', { key });
  clock.jump(1);
  await os.run('lab look later', { key });
  expect(await get(`approvals/${job}`)).toMatchObject({
    agent_id: (await get('agents?key=crew&name=')).data[0].id,
    run_id: null,
    picture: null,
    earlier: [{ ran: 'lab look first' }, { ran: 'lab make second' }],
  });
});

it.each([
  ['approvals', 'lab launch it'],
  ['questions', 'inbox ask Which?'],
])('finds the run that waits for one of the %s', async (list, command) => {
  await start();
  const runs = [];
  for (let n = 0; n < 2; n++) {
    runs.push(await os.startRun(script(command), { key: 'crew' }));
    await os.runWith(runs[n], 'waiting');
  }
  const { data } = await get(list);
  expect(await Promise.all(data.map(async ({ id }) => (await get(`${list}/${id}`)).run_id))).toEqual(runs);
});

describe('the picture', () => {
  const put = (body) => fetch(`${os.url}/v1/workspace/a.png`, { method: 'PUT', headers: bearer(key), body });
  async function expectPng({ path }) {
    expect((await fetch(os.url + path)).status).toBe(401);
    const response = await fetch(os.url + path, { headers: bearer(ADMIN_KEY) });
    const headers = Object.fromEntries(response.headers);
    expect(headers).toMatchObject({ 'content-type': 'image/png', 'x-content-type-options': 'nosniff' });
    expect(PNG.equals(Buffer.from(await response.arrayBuffer()))).toBe(true);
  }

  it('of a post, a reply or a draft is the copy that will be sent', async () => {
    await start();
    await put(PNG);
    await os.run('twitter save_draft Rain --media_url a.png', { key });
    const approvals = [
      await show('twitter post Rain --media_url a.png'),
      await show('twitter reply 7 Rain --media_url a.png'),
      await show('twitter post_draft 1'),
    ];
    await put(JPEG);
    for (const { picture } of approvals) await expectPng(picture);
  });

  it('is a stored one, such as a meme, under whichever host it is named', async () => {
    await start();
    const image = { type: 'image/png', bytes: PNG };
    const url = await os.app.get(Store).images.add(image, 'https://old.example', START + 1000, 'someone');
    await expectPng((await show(`twitter post Rain --media_url ${url}`)).picture);
  });

  it('on another host stays an address', async () => {
    await start();
    const { id, picture } = await show('twitter post Rain --media_url https://pictures.example/rain.png');
    expect(picture).toEqual({ url: 'https://pictures.example/rain.png' });
    expect((await get(`approvals/${id}/picture`)).error.code).toBe('picture_not_found');
  });

  it.each([[{ type: 'image/svg+xml', read: async () => Buffer.from('<svg/>') }], [{ url: 'javascript:1' }]])(
    "of a plugin's command is refused if it could hold a script: %j",
    async (picture) => {
      const paint = {
        name: 'paint',
        summary: 'paint',
        effect: 'risky',
        picture: async () => picture,
        run: () => '',
      };
      await start({
        plugins: [{ name: 'studio', summary: 'studio', commands: [paint] }],
        approve: ['studio paint'],
      });
      const approval = await show('studio paint');
      expect(approval).toMatchObject({ picture: null, preview: expect.stringContaining('It is not a PNG') });
      expect((await get(`approvals/${approval.id}/picture`)).error.code).toBe('picture_not_found');
    },
  );
});
