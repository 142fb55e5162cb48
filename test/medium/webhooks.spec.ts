import { advanceUntil, useHostedOs } from '@test/support/hosted-os';
import { AGENT_KEY } from '@test/support/gateway-driver';
import { startReceiver } from '@test/support/receiver';
import { clock, START } from '@test/support/test-os';
import { CommandError } from '@world/sdk';
import { Store } from '@world/store';
import { Webhook } from 'standardwebhooks';

const HOUR_MS = 3_600_000;
const CONSOLE = 'https://world.example/console';
const mail = {
  name: 'mail',
  summary: 'letters',
  commands: [
    {
      name: 'send',
      summary: 'Send a letter',
      effect: 'risky',
      text: { name: 'text' },
      run: () => Promise.reject(new CommandError('The line went dead.', { uncertain: true })),
    },
  ],
};

const startOs = useHostedOs();
const receivers = [];
afterEach(() => Promise.all(receivers.splice(0).map((receiver) => receiver.close())));

async function listen(os, events) {
  const receiver = await startReceiver();
  receivers.push(receiver);
  const path = `/admin/webhooks/${(await receiver.subscribe(os, events)).id}`;
  const deliveries = async () => (await os.admin('GET', `${path}/deliveries`)).body.data;
  return Object.assign(receiver, {
    path,
    deliveries,
    test: async () => (await os.admin('POST', `${path}/test`)).body,
    /** Waits until the deliveries, newest first, are these. */
    settled: (...expected) => advanceUntil(async () => expect(await deliveries()).toMatchObject(expected)),
    async only() {
      await receiver.settled({ status: 'delivered' });
      return receiver.events()[0];
    },
  });
}

async function start(events) {
  const env = {
    WORLD_PUBLIC_URL: 'https://guest:lantern-pass@world.example',
    EXO_API_KEY: 'sk-vendor-secret',
  };
  const os = await startOs({ env, plugins: [mail] });
  const keyWith = async (rules) =>
    (await os.admin('POST', '/admin/keys', { name: 'press', ...rules })).body.key;
  return { os, keyWith, hook: await listen(os, events) };
}

describe('an event', () => {
  it('tells of a command that waits for approval, and only those who asked for that', async () => {
    const { os, hook, keyWith } = await start();
    const other = await listen(os, ['run.stopped']);
    const id = await os.jobOf('lab launch kite', {
      key: await keyWith({ approve: ['lab launch'] }),
      agent: 'scout',
    });
    const url = `${CONSOLE}/approvals/${id}`;
    expect(await hook.only()).toEqual({
      type: 'approval.waiting',
      timestamp: new Date(START).toISOString(),
      text: `The agent \`scout\` of the key \`press\` waits for approval: \`lab launch kite\`\n${url}`,
      data: {
        id,
        key: 'press',
        agent: 'scout',
        agent_id: expect.any(String),
        command: 'lab launch kite',
        url,
      },
    });
    await os.admin('POST', `/admin/approvals/${id}/approve`);
    await os.idle();
    expect(await hook.deliveries()).toHaveLength(1);
    expect(await other.deliveries()).toEqual([]);
  });

  it('tells of a question, but not of a wait for messages', async () => {
    const { os, hook } = await start();
    await clock.advanceUntil(os.jobOf('jobs start inbox wait'));
    const id = await clock.advanceUntil(os.jobOf('jobs start inbox ask Which harbour?'));
    expect(await hook.only()).toMatchObject({
      type: 'question.asked',
      text: expect.stringContaining(`\`Which harbour?\`\n${CONSOLE}/questions/${id}`),
      data: { id, key: 'default', agent: '', text: 'Which harbour?' },
    });
  });

  it('tells of an unknown outcome', async () => {
    const { os, hook } = await start();
    expect(await os.statusOf('mail send hello')).toBe('unknown');
    const { type, data } = await hook.only();
    expect(type).toBe('outcome.unknown');
    expect(data).toMatchObject({ command: 'mail send hello', reason: expect.stringContaining('went dead') });
    expect(data.url).toBe(`${CONSOLE}/audit?job=${data.id}`);
  });

  it('tells once of a pipe whose stage ends as unknown', async () => {
    const { os, hook } = await start();
    expect(await os.statusOf('lab look "hello" | mail send')).toBe('unknown');
    expect((await hook.only()).data.command).toBe('lab look "hello" | mail send');
  });

  it('tells of a stage that ends as unknown after its pipe', async () => {
    const { os, hook, keyWith } = await start(['outcome.unknown']);
    await os.run('lab look "hello" | mail send', { key: await keyWith({ approve: ['mail send'] }) });
    const [{ id }] = (await os.admin('GET', '/admin/approvals')).body.data;
    await os.admin('POST', `/admin/approvals/${id}/approve`);
    expect((await hook.only()).data.id).toBe(id);
  });

  it('tells of each run that a cap stops, and of the cap once in each period', async () => {
    const { os, hook, keyWith } = await start(['spend.exhausted']);
    const stops = await listen(os, ['run.stopped']);
    await keyWith({ spend: { tokens: '50/h' } });
    const run = async () => (await os.runWith(await os.startRun('Count', { key: 'press' }), 'stopped')).id;
    const id = await run();
    expect((await stops.only()).data).toMatchObject({ id, key: 'press', reason: 'spend-cap' });
    await run();
    expect(await hook.only()).toMatchObject({
      text: expect.stringMatching(
        /^The key `press` has reached its spending cap of 50 tokens\/h.*\n.*keys\/press$/,
      ),
      data: { key: 'press', scope: 'key', unit: 'tokens', rate: '50/h' },
    });
    clock.jump(HOUR_MS);
    await run();
    expect([(await hook.deliveries()).length, (await stops.deliveries()).length]).toEqual([2, 3]);
  });

  it("tells of an agent's cap that cuts a reply short", async () => {
    const { os, hook } = await start(['spend.exhausted']);
    const agent = { key: 'default', name: 'scribe', instructions: 'Write.', spend: { tokens: '9000/d' } };
    const { id } = (await os.admin('POST', '/admin/agents', agent)).body;
    os.model.always({ text: 'A long', finish: 'length' });
    expect((await os.runWith(await os.startRun('Write', { agent: 'scribe' }), 'stopped')).reason).toBe(
      'spend-cap',
    );
    expect(os.model.calls).toHaveLength(1);
    expect((await hook.only()).data).toMatchObject({ id, scope: 'agent', url: `${CONSOLE}/agents/${id}` });
  });

  it("carries neither an agent's mentions nor its secrets", async () => {
    const { os, hook, keyWith } = await start();
    const key = await keyWith({});
    const secrets = [key, AGENT_KEY, 'sk-vendor-secret'];
    await clock.advanceUntil(os.jobOf(`jobs start inbox ask "<!here> @all ${secrets.join(' ')}"`, { key }));
    const event = await hook.only();
    expect(event.text).toContain('‹!here› ＠all [hidden] [hidden] [hidden]');
    for (const secret of secrets) expect(JSON.stringify(event)).not.toContain(secret);
  });

  it('is still sent when its cause has gone', async () => {
    const { os, hook } = await start();
    await os.run('mail send hello', { agent: 'scout' });
    await os.app.get(Store).jobs.prune(Date.now() + 1);
    expect((await hook.only()).data).toMatchObject({ key: 'default', agent: 'scout', command: null });
  });
});

describe('a delivery', () => {
  it('is tried again with the same id and body, and a fresh signature', async () => {
    const { hook } = await start();
    hook.replies.push(500);
    const { id } = await hook.test();
    await hook.settled({ status: 'pending', attempts: 1, error: 'The receiver answered HTTP 500.' });
    await clock.advance(2500);
    await hook.settled({ status: 'delivered', attempts: 2, error: null, next_attempt_at: null });
    const [first, second] = hook.requests;
    expect([first.headers['webhook-id'], second.headers['webhook-id']]).toEqual([id, id]);
    expect(second.body).toEqual(first.body);
    expect(second.headers['webhook-signature']).not.toBe(first.headers['webhook-signature']);
    expect(new Webhook(hook.webhook.secret).verify(second.body, second.headers).type).toBe('webhook.test');
  });

  it('is given up after more than a day, and can then be tried again', async () => {
    const { os, hook } = await start();
    hook.replies.push(...Array(12).fill(503));
    const { id } = await hook.test();
    const counts = async () => (await os.admin('GET', '/admin/webhooks')).body.data[0];
    for (let attempts = 1; attempts < 12; attempts++) {
      await hook.settled({ status: 'pending', attempts });
      clock.jump(Date.parse((await hook.deliveries())[0].next_attempt_at) - Date.now());
    }
    expect(await counts()).toMatchObject({ retrying: 1, failed: 0 });
    await hook.settled({ status: 'failed', attempts: 12 });
    expect(Date.now() - START).toBeGreaterThan(24 * HOUR_MS);
    expect(await counts()).toMatchObject({ retrying: 0, failed: 1 });
    await os.admin('POST', `${hook.path}/deliveries/${id}/retry`);
    await hook.settled({ status: 'delivered', attempts: 13 });
  });

  it('follows no redirect, and does not wait for the end of a reply', async () => {
    const { hook } = await start();
    hook.replies.push(
      (response) => response.writeHead(307, { location: '/elsewhere' }).end(),
      (response) => response.writeHead(200).write('x'.repeat(2 ** 20)),
    );
    await hook.test();
    await hook.settled({ attempts: 1, error: expect.stringContaining('Redirects are not followed') });
    await clock.advance(2500);
    await hook.settled({ status: 'delivered' });
    expect(hook.requests.map(({ path }) => path)).toEqual(['/private-path', '/private-path']);
  });

  it('to an address that never answers holds few slots, and ends at its deadline', async () => {
    const { os, hook } = await start();
    const silent = await listen(os);
    silent.replies.push(...Array(30).fill(() => {}));
    for (let count = 0; count < 9; count++) await silent.test();
    await advanceUntil(() => expect(silent.requests).toHaveLength(8));
    await hook.test();
    await hook.only();
    expect(silent.requests).toHaveLength(8);
    await advanceUntil(() => expect(silent.requests).toHaveLength(9));
    await advanceUntil(async () => expect(JSON.stringify(await silent.deliveries())).toMatch(/timed out/));
  });

  it('is forgotten after a week', async () => {
    const { hook } = await start();
    await hook.test();
    await hook.only();
    clock.jump(7 * 24 * HOUR_MS);
    await clock.advance(60_000);
    await hook.settled();
  });
});

describe('the routes', () => {
  it('show the secret once, and the whole address only to admins', async () => {
    const { os, hook } = await start(['run.stopped', 'run.stopped']);
    const { secret, ...listed } = hook.webhook;
    expect(secret).toMatch(/^whsec_/);
    expect(listed).toMatchObject({ url: `${hook.url}/private-path`, events: ['run.stopped'], problem: null });
    expect((await os.admin('GET', '/admin/webhooks')).body.data).toEqual([listed]);
    const { token } = (await os.admin('POST', '/admin/operators', { name: 'on-call', role: 'viewer' })).body;
    const read = async (path) =>
      (await fetch(os.url + path, { headers: { authorization: `Bearer ${token}` } })).text();
    expect(JSON.parse(await read('/admin/webhooks')).data[0].url).toBe(hook.url);
    expect(await read('/admin/audit')).not.toContain('private-path');

    expect((await os.admin('DELETE', hook.path)).status).toBe(200);
    expect((await os.admin('DELETE', hook.path)).body.error.code).toBe('webhook_not_found');
  });

  it('name what is wrong with a request', async () => {
    const { os, hook } = await start();
    const { url } = hook;
    const add = async (body) => (await os.admin('POST', '/admin/webhooks', body)).body.error;
    for (const wrong of [
      undefined,
      7,
      'ftp://127.0.0.1',
      'http://[',
      `${url}/\0`,
      `${url}/${'a'.repeat(2000)}`,
    ]) {
      expect(await add({ url: wrong })).toMatchObject({ param: 'url' });
    }
    for (const events of [[], 'run.stopped', ['run.ended'], [null]]) {
      expect((await add({ url, events })).message).toContain('approval.waiting');
    }
    expect(await add({ url, event: ['run.stopped'] })).toMatchObject({ param: 'event' });
    expect((await os.admin('POST', `${hook.path}/deliveries/a%00/retry`)).status).toBe(404);
    for (let count = 1; count < 50; count++) expect(await add({ url })).toBeUndefined();
    expect(await add({ url })).toMatchObject({ code: 'too_many_webhooks' });
  });
});
