import { DAY_MS } from '@world/common';
import { AccountsService, CatalogueService, CommandService, Spending } from '@world/os';
import { agentIdOf, spendPattern, Store } from '@world/store';
import { startFakeBrowserless } from '../fakes/browserless';
import { gate, startFakeOpenAi } from '../fakes/openai';
import { startFakeOpenAiImages } from '../fakes/openai-images';
import { startFakePerplexity } from '../fakes/perplexity';
import { startFakeSerper } from '../fakes/serper';
import { startHttpServer } from '../support/http-server';
import { clock, useTestOs } from '../support/test-os';

const PAGES = {
  '/long': `<p>${'The tide comes in twice a day. '.repeat(300)}</p>`,
  '/app': '<html><body><div id="root"></div><script src="/app.js"></script></body></html>',
};
const start = useTestOs();

let model, site;
beforeAll(async () => {
  model = await startFakeOpenAi();
  model.endKeepAlive();
  site = await startHttpServer(({ path }, response) =>
    response.writeHead(200, { 'content-type': 'text/html' }).end(PAGES[path]),
  );
});
afterAll(() => Promise.all([model.close(), site.close()]));
beforeEach(() => model.reset());

async function open({ spend, env, plugins } = {}) {
  const usual = {
    ...model.env,
    WORLD_PRICES: 'gpt-6-luna=1000/2000',
    WEB_ALLOW_HOSTS: new URL(site.url).host,
  };
  const os = await start({ env: { ...usual, ...env }, plugins });
  if (spend) expect((await os.admin('PATCH', '/admin/keys/default', { spend })).body.spend).toEqual(spend);
  return os;
}

const usageOf = async (os, query = '') => (await os.admin('GET', `/admin/usage${query}`)).body;
const capsSent = () => model.calls.map((call) => call.max_completion_tokens);

/** Queues a reply that waits for `release`. `asked` resolves when its request has come. */
function holdReply() {
  const [asked, hold] = [gate(), gate()];
  model.reply(() => (asked.release(), { text: 'Late', hold }));
  return { asked, release: hold.release };
}

describe('usage', () => {
  it('is summed by day, key, agent and model, with a missing price as unknown', async () => {
    const os = await open({ env: { SYDNEY_MODEL: 'gpt-6-nova' } });
    await os.run('exo query tides', { agent: 'ann' });
    await os.run('exo query moon', { agent: 'ann' });
    clock.jump(DAY_MS);
    await os.run('sydney dm hello');
    await os.run('lab look up', { agent: 'ann' });

    const first = { day: '2027-03-01', key: 'default', agent: 'ann', model: 'gpt-6-luna' };
    const counts = { calls: 2, input_tokens: 22, output_tokens: 14, usd: 0.05 };
    const { data, total } = await usageOf(os);
    expect(data).toMatchObject([
      { ...first, ...counts },
      { day: '2027-03-02', agent: '', model: 'gpt-6-nova', calls: 1, usd: null },
      { agent: 'ann', model: 'plugin:lab', input_tokens: 0, output_tokens: 7, usd: null },
    ]);
    expect(total).toEqual({ calls: 4, input_tokens: 33, output_tokens: 28, usd: null });
    expect((await usageOf(os, '?key=default&agent=ann&until=2027-03-01')).total).toEqual(counts);
    const page = await usageOf(os, `?limit=1&after=${data[0].id}`);
    expect(page).toEqual({ data: [data[1]], has_more: true, total });
    expect((await usageOf(os, '?since=2027-03-02&model=plugin:lab')).data).toEqual([data[2]]);
  });

  it.each(['since=2027-02-30', 'until=yesterday', 'after=x', 'limit=0', 'day=1', 'key=%00'])(
    'refuses the query %s',
    async (query) => expect((await (await open()).admin('GET', `/admin/usage?${query}`)).status).toBe(400),
  );

  it('counts summaries, corrections, searches and pictures', async () => {
    const perplexity = await startFakePerplexity();
    const images = await startFakeOpenAiImages();
    const own = (role, name) => ({
      [`${role}_MODEL`]: name,
      [`${role}_BASE_URL`]: model.baseUrl,
      [`${role}_API_KEY`]: model.apiKey,
    });
    const roles = { ...own('SUMMARY', 'gpt-6-short'), ...own('PREPROCESSOR', 'gpt-6-fix') };
    const env = { ...perplexity.env, ...images.env, ...roles };
    const os = await open({ env, spend: { tokens: '100000/d' } });
    const lines = [`web open ${site.url}/long`, 'qwxz blorp', 'search query tides', 'meme generate an owl'];
    for (const line of lines) await os.run(line);
    await Promise.all([perplexity.close(), images.close()]);

    const { data } = await usageOf(os);
    expect(data.map((row) => [row.model, row.input_tokens + row.output_tokens])).toEqual([
      ['gpt-6-short', 18],
      ['gpt-6-fix', 18],
      ['fast', 18],
      [expect.stringContaining('image'), 272],
    ]);
  });

  it("is in a command's outcome, with that of the commands that it started", async () => {
    const os = await open();
    const catalogue = await os.app.get(CatalogueService).current();
    const job = await os.app.get(CommandService).submit({
      account: await os.app.get(AccountsService).byId('default'),
      agent: { id: agentIdOf('default', ''), account: 'default', name: '' },
      catalogue,
      command: catalogue.interpret('exo query "tides" | sydney dm').commands[0],
    });
    expect((await job.outcome).usage).toEqual({ inputTokens: 22, outputTokens: 14, usd: 0.05 });
  });

  it('outlasts an outage of the database, which does not keep the answer back', async () => {
    const os = await open();
    await os.run('help');
    await os.setWritable(false);
    expect(await os.statusOf('exo query tides')).toBe('ok');
    await os.setWritable(true);
    await clock.advance(1000);
    expect((await usageOf(os)).total).toMatchObject({ calls: 1 });
  });
});

describe('a cap', () => {
  it('lowers the last calls, then denies until its period is over', async () => {
    const os = await open({ spend: { usd: '1.50/d' } });
    while ((await os.statusOf('exo query tides')) === 'ok');
    const { screen, status } = await os.run('exo query tides');
    expect(status).toBe('denied');
    expect(screen).toContain(
      'Denied: this key has too little of its spending cap of $1.50/d left for this call. It is free again in 24 h, at 2027-03-02 09:00 UTC.',
    );
    expect(capsSent().length).toBeGreaterThan(10);
    expect(capsSent()).toEqual([...new Set(capsSent())].sort((a, b) => b - a));
    expect(await os.statusOf('exo notes')).toBe('ok');

    clock.jump(DAY_MS);
    expect(await os.statusOf('exo query tides')).toBe('ok');
  });

  it('says when it is too small for a call, and when a model has no price', async () => {
    const os = await open({ spend: { tokens: '50/h' }, env: { SYDNEY_MODEL: 'gpt-6-nova' } });
    expect((await os.run('exo query tides')).screen).toContain(
      '50 tokens/h, which is too small for this call',
    );
    await os.admin('PATCH', '/admin/keys/default', { spend: { usd: '5/d' } });
    const { screen, status } = await os.run('sydney dm hello');
    expect([status, model.calls]).toEqual(['denied', []]);
    expect(screen).toContain('the model gpt-6-nova has no price');
    await os.admin('PATCH', '/admin/keys/default', { spend: null });
    expect(await os.statusOf('sydney dm hello')).toBe('ok');
  });

  it('of one agent holds beside that of its key, and for no other agent', async () => {
    const os = await open({ spend: { tokens: '5000/d' } });
    const [spending, ann] = [os.app.get(Spending), agentIdOf('default', 'ann')];
    await os.run('help', { agent: 'ann' });
    await spending.setAgentCap('default', ann, { tokens: '0/d' });
    expect(await spending.agentCaps([ann, 'other'])).toEqual(new Map([[ann, { tokens: '0/d' }]]));
    expect((await os.run('exo query tides', { agent: 'ann' })).screen).toContain('Denied: this agent has a');
    expect(await os.statusOf('exo query tides', { agent: 'bob' })).toBe('ok');

    await spending.setAgentCap('default', ann, { tokens: '1000000/d' });
    expect(await os.statusOf('exo query tides', { agent: 'ann' })).toBe('ok');
    expect(capsSent().at(-1)).toBeLessThan(5000);
  });

  it('makes a call wait for a reservation that is in its way, for as long as that is renewed', async () => {
    const os = await open({ spend: { tokens: '2000/d' }, env: { WORLD_WAIT_SECONDS: '60' } });
    const held = holdReply();
    const first = os.statusOf('exo query tides');
    await held.asked;
    const second = await os.jobOf('jobs start exo query moon');
    for (let seconds = 0; seconds < 20; seconds++) await clock.advance(1000).then(() => os.run('help'));
    expect(model.calls).toHaveLength(1);

    held.release();
    await clock.advanceUntil(os.idle());
    expect([await first, await os.statusOf(`jobs show ${second}`)]).toEqual(['ok', 'ok']);
    expect(model.calls).toHaveLength(2);
  });

  it('does not let go of the calls that wait when their key is revoked', async () => {
    const os = await open();
    const { key } = (await os.admin('POST', '/admin/keys', { name: 'crew', spend: { tokens: '2000/d' } }))
      .body;
    const held = holdReply();
    const first = os.statusOf('exo query tides', { key });
    await held.asked;
    await os.jobOf('jobs start exo query moon', { key });
    await os.run('help');
    await os.admin('DELETE', '/admin/keys/crew');
    held.release();
    await first;
    await clock.advanceUntil(os.idle());
    expect(model.calls).toHaveLength(1);
  });

  it("stops waiting for a dead worker's reservation, which stays spent", async () => {
    const os = await open({ spend: { tokens: '10000/d' } });
    const { reservations } = os.app.get(Store);
    const caps = [{ pattern: spendPattern('tokens'), unit: 'tokens', count: 10_000, periodMs: DAY_MS }];
    const who = { account_id: 'default', account: 'default', agent_id: 'gone', agent: 'gone', model: 'm' };
    await reservations.states('default', caps, 0);
    await reservations.reserve(caps, {
      ...who,
      day: '2027-03-01',
      input_tokens: 1000,
      output_tokens: 8000,
      nano_usd: null,
    });

    const died = Date.now();
    let askedAt;
    model.reply(() => ((askedAt = Date.now()), 'Hello'));
    expect(await clock.advanceUntil(os.statusOf('exo query tides'))).toBe('ok');
    expect(askedAt - died).toBeGreaterThanOrEqual(8000);
    expect(askedAt - died).toBeLessThan(15_000);
    expect(capsSent()[0]).toBeLessThan(1000);
    await clock.advance(120_000);
    expect((await usageOf(os, '?agent=gone')).total).toMatchObject({ calls: 1, output_tokens: 8000 });
  });

  it('is not used up by calls that the vendor refuses', async () => {
    const os = await open({ spend: { tokens: '2000/d' } });
    model.reply({ error: 'auth' });
    expect([await os.statusOf('exo query tides'), await os.statusOf('exo query tides')]).toEqual([
      'error',
      'ok',
    ]);
    expect(capsSent()[1]).toBe(capsSent()[0]);
    expect((await usageOf(os)).total.calls).toBe(1);
  });

  it("stops a plugin's command once the tokens that it reports have used it up", async () => {
    const os = await open({ spend: { tokens: '10/d' } });
    for (const status of ['ok', 'ok', 'denied']) expect(await os.statusOf('lab look up')).toBe(status);
    expect(os.lab.started()).toHaveLength(2);
  });

  it('leaves web open its first page', async () => {
    const os = await open({ spend: { tokens: '0/d' } });
    const { screen, status } = await os.run(`web open ${site.url}/long`);
    expect([status, model.calls]).toEqual(['ok', []]);
    expect(screen).toMatch(/Could not summarise it: This key has a spending cap[^]*The tide comes in/);
  });

  it.each([
    { usd: 5 },
    { usd: '5' },
    { usd: '-1/d' },
    { usd: '1e3/d' },
    { usd: '1000000/d' },
    { tokens: '1.5/d' },
    { euros: '5/d' },
    [],
    '5/d',
  ])('is refused if it is %j', async (spend) => {
    const { status, body } = await (await open()).admin('POST', '/admin/keys', { name: 'crew', spend });
    expect([status, body.error.message]).toEqual([400, expect.stringContaining('spend must be')]);
  });
});

describe('a pause', () => {
  const look = { name: 'look', summary: 'Look', effect: 'read', paid: true, run: () => 'Seen' };
  const plugins = [{ name: 'meter', summary: 'a paid service', commands: [look] }];

  it.each([{}, { key: 'default' }])('that is hard, for %j, also stops paid reads', async (target) => {
    const [serper, browser] = await Promise.all([startFakeSerper(), startFakeBrowserless()]);
    const os = await open({ env: { ...serper.env, ...browser.env }, plugins });
    const paid = [
      'exo query tides',
      'sydney dm hello',
      'web search tides',
      'search query tides',
      'meter look',
    ];
    const { body } = await os.admin('POST', '/admin/pause', { ...target, hard: true });
    expect(body).toEqual({ key: null, ...target, paused: true, hard: true });

    for (const line of paid) expect([line, await os.statusOf(line)]).toEqual([line, 'denied']);
    for (const line of ['exo notes', 'twitter home', 'lab look up']) {
      expect(await os.statusOf(line)).toBe('ok');
    }
    await os.run('qwxz blorp');
    expect((await os.run(`web open ${site.url}/long`)).screen).toContain('has paused paid services');
    expect((await os.run(`web open ${site.url}/app`)).screen).toContain('so it was not rendered');
    expect([model.calls, serper.requests, browser.requests]).toEqual([[], [], []]);

    await os.admin('POST', '/admin/pause', target);
    for (const line of paid) expect([line, await os.statusOf(line)]).toEqual([line, 'ok']);
    await Promise.all([serper.close(), browser.close()]);
  });

  it('of one agent stops its writes, and those of no other', async () => {
    const os = await open();
    await os.run('help', { agent: 'ann' });
    await os.app.get(Store).accounts.pauseAgent(agentIdOf('default', 'ann'), true);
    await clock.advance(1001);
    expect((await os.run('lab make tea', { agent: 'ann' })).screen).toContain('has paused this agent');
    expect(await os.statusOf('lab look up', { agent: 'ann' })).toBe('ok');
    expect(await os.statusOf('lab make tea', { agent: 'bob' })).toBe('ok');
  });
});
