import { Store } from '@world/store';
import { startFakeOpenAi } from '@test/fakes/openai';
import { startFakeX } from '@test/fakes/x';
import { writeFiles } from '@test/support/files';
import { sendJson, startHttpServer } from '@test/support/http-server';
import { describeWith } from '@test/support/tools';
import { until } from '@test/support/until';
import { spawnWorld, startWorld } from '@test/support/world';
import { join } from 'node:path';

const act = (input) => JSON.stringify({ step: 'action', tool: 'world', input });
const DONE = JSON.stringify({ step: 'output', content: 'Done' });

let model, world;

beforeAll(async () => (model = await startFakeOpenAi()));
beforeEach(() => {
  model.reset();
  model.always(DONE);
});
afterAll(() => model.close());

/** Runs `world` beside the installation, with its first gateway's `PORT` and no `WORLD_URL`. */
function beside(args, env) {
  const PORT = new URL(world.gateways[0].url).port;
  return spawnWorld(args, { ...world.env, ...model.env, PORT, ...env }, world.dir).exited;
}

/** Has `world agent` send these commands, and gives their screens too. */
async function agentSends(commands, env, flags = []) {
  model.reply(...commands.map(act));
  const result = await beside(['agent', '--json', ...flags, 'Go'], env);
  const steps = result.stdout.split('\n').filter(Boolean).map(JSON.parse);
  return { ...result, screens: steps.filter(({ step }) => step === 'observe').map(({ content }) => content) };
}

const containing = (...parts) => parts.map((part) => expect.stringContaining(part));
const list = async (path) => (await world.admin('GET', path)).body.data;

describe('the policy on `world agent` and `world converse`', () => {
  let x, herald, revoked;
  const posted = () => x.site.posts.map(({ text }) => text).filter((text) => text.startsWith('Ferry'));

  beforeAll(async () => {
    x = await startFakeX();
    world = await startWorld({ env: x.env });
    const create = async (rules) => ({
      WORLD_INTERFACE_KEY: (await world.admin('POST', '/admin/keys', rules)).body.key,
    });
    herald = await create({ name: 'herald', allow: ['twitter *'], approve: ['twitter post'] });
    revoked = await create({ name: 'revoked' });
    await world.admin('DELETE', '/admin/keys/revoked');
    await world.admin('POST', '/admin/pause', { key: 'default' });
  });
  afterAll(() => Promise.all([world?.close(), x.close()]));

  it('are those of the gateway that `world run` would find', async () => {
    // Another data folder shows that it is the gateway which knows the key.
    const env = { ...herald, WORLD_DATA_DIR: 'elsewhere' };
    await agentSends(['twitter post "Ferry one"'], env);
    model.reply('twitter post "Ferry two"');
    await beside(['converse', '--turns', '1'], env);
    expect((await list('/admin/approvals')).map(({ command }) => command)).toEqual(containing('one', 'two'));
    expect(posted()).toEqual([]);
  });

  it.each([
    ['refuses the key', (response) => sendJson(response, 401, {}), 'refused the key'],
    ['cannot work', (response) => sendJson(response, 503, { error: { message: 'Away' } }), 'Away'],
    ['hangs up', (response) => response.destroy(), 'world serve'],
  ])('are not gone round when the gateway %s', async (_name, answer, why) => {
    const gateway = await startHttpServer((_request, response) => answer(response));
    const result = await agentSends([], { PORT: new URL(gateway.url).port }).finally(gateway.close);
    expect(result).toMatchObject({ code: 1, stderr: expect.stringContaining(why) });
    expect(model.calls).toEqual([]);
  });

  it('do not reach a workspace, whose OS is private, as one line says', async () => {
    const { screens, stderr } = await agentSends(['exo create_note Private'], herald, [
      '--workspace',
      'work',
      '--yes',
    ]);
    expect(screens).toEqual(containing('Saved'));
    expect(stderr).toMatch(/^.*private.*\n$/);
    expect(await list('/admin/audit?environment=exo')).toEqual([]);
  });

  describe('with the gateway stopped', () => {
    beforeAll(() => world.gateways[0].stop());

    it('refuse a revoked key', async () => {
      const result = await agentSends([], revoked);
      expect(result).toMatchObject({ code: 1, stderr: expect.stringContaining('revoked or rotated') });
      expect(model.calls).toEqual([]);
    });

    it("are each key's own, and leave approvals and audit rows for the next gateway", async () => {
      expect((await agentSends(['twitter post "Ferry four"'])).screens).toEqual(containing('paused'));
      const { screens } = await agentSends(['twitter post "Ferry five"', 'shell run true'], herald);
      expect(screens).toEqual(containing('approv', 'not allowed'));
      expect(posted()).toEqual([]);

      await world.addGateway();
      const denied = await list('/admin/audit?status=denied');
      expect(denied.map(({ key, environment }) => `${key} ${environment}`)).toEqual([
        'herald shell',
        'default twitter',
      ]);
      const { id } = (await list('/admin/approvals')).find(({ command }) => command.includes('five'));
      await world.admin('POST', `/admin/approvals/${id}/approve`, {});
      await until(() => expect(posted()).toEqual(['Ferry five']));
    });
  });
});

describeWith('redis')('`world agent` on a database that workers share, with no gateway', () => {
  const PLUGIN = `module.exports = { name: 'probe', summary: 'For tests', commands: [
    { name: 'pid', summary: 'The process', effect: 'write', run: () => 'In ' + process.pid + '.' },
    { name: 'wait', summary: 'Never ends', effect: 'write', run: () => new Promise(() => console.log('Waiting')) },
  ] };`;
  let job;

  beforeAll(async () => {
    world = await startWorld({
      redis: true,
      prepare: (dir) => writeFiles(dir, { 'plugins/probe.js': PLUGIN }),
    });
    [{ job }] = (await world.run('jobs start probe wait')).commands;
    await world.workers[0].waitFor(/Waiting/);
    await world.gateways[0].stop('SIGKILL');
  });
  afterAll(() => world?.close());

  it('does not start without their Redis', async () => {
    const result = await agentSends([], { REDIS_URL: undefined });
    expect(result).toMatchObject({ code: 1, stderr: expect.stringContaining('Set REDIS_URL') });
  });

  it('has them run its commands, and leaves their jobs and the address of pictures alone', async () => {
    const { screens } = await agentSends(['probe pid', `jobs show ${job}`]);
    expect(screens).toEqual(containing(`In ${world.workers[0].process.pid}.`, 'running'));
    const store = await Store.open({ dataDir: join(world.dir, '.world') });
    expect(await store.images.gatewayUrl().finally(() => store.close())).toBe(world.gateways[0].url);
  });
});
