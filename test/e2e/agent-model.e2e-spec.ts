import { startFakeOpenAi } from '@test/fakes/openai';
import { output, world as command } from '@test/support/agent-script';
import { Child } from '@test/support/child';
import { codeBlocksOf } from '@test/support/docs';
import { writeFiles } from '@test/support/files';
import { describeWith } from '@test/support/tools';
import { until } from '@test/support/until';
import { AGENT_KEY, ROOT, startWorld } from '@test/support/world';

describeWith('redis', 'postgres')('the model world-agent, on gateways that have no vendor key', () => {
  let [world, model] = [];
  beforeAll(async () => {
    [world, model] = await Promise.all([startWorld({ team: true }), startFakeOpenAi()]);
  });
  afterAll(() => Promise.all([world?.close(), model?.close()]));

  const ask = (input) => world.client().responses.create({ model: 'world-agent', input });

  it("learns from the workers whether there is a model, and then runs the manual's example", async () => {
    expect((await ask('Hello')).error.message).toMatch(/must set .*AGENT_BASE_URL/);

    await world.workers[0].stop();
    model.always(JSON.stringify(output('Hello.')));
    await world.addWorker([], {
      AGENT_BASE_URL: model.baseUrl,
      AGENT_API_KEY: model.apiKey,
      AGENT_MODEL: 'any',
    });
    await until(async () => {
      const replies = await Promise.all(world.gateways.map(() => ask('Hello')));
      expect(replies.map(({ output_text }) => output_text)).toEqual(['Hello.', 'Hello.']);
    });

    const steps = [
      command('exo create_note "Ferry at nine"'),
      output('Noted.'),
      command('exo notes'),
      output('Nine.'),
    ];
    model.reply(...steps.map((step) => JSON.stringify(step)));
    const source = codeBlocksOf('docs/api.md', 'js')[0].replace('http://127.0.0.1:3000', world.url);
    const env = { WORLD_INTERFACE_KEY: AGENT_KEY };
    const child = new Child(process.execPath, ['--input-type=module', '-e', source], { cwd: ROOT, env });
    expect((await child.exited).stdout).toMatch(/^Noted\.\nNine\. .*action: 'notes'.*status: 'ok'/s);
    expect(model.calls.at(-1).messages.at(-1).content).toContain('Ferry at nine');
  });

  it('has world doctor say that agent run steps aside for a plugin', async () => {
    const ping = `{ name: 'ping', summary: 'Ping', effect: 'read', run: () => 'pong' }`;
    writeFiles(world.dir, {
      'own.cjs': `module.exports = { name: 'agent', summary: 'mine', commands: [${ping}] };`,
    });
    const { stdout } = await world.cli(['doctor'], { WORLD_PLUGINS: './own.cjs' }).exited;
    expect(stdout).toMatch(/^built-in agent +off +It steps aside/m);
  });
});
