import { codeBlocksOf } from '@test/support/docs';
import { writeFiles } from '@test/support/files';
import { until } from '@test/support/until';
import { describeInBothModes, startWorld } from '@test/support/world';
import { join } from 'node:path';

describeInBothModes('the inbox', ({ team }) => {
  let world;
  const cli = async (...args) => (await world.cli(args).exited).stdout;

  beforeAll(async () => {
    world = await startWorld({ team, workers: 0, env: { WORLD_WAIT_SECONDS: '3' } });
    if (!team) return;
    // As in the compose stack: only one worker has the workspaces.
    await Promise.all([
      world.addWorker(['--queues', 'shell'], { WORLD_DATA_DIR: join(world.dir, 'volume') }),
      world.addWorker(['--except', 'shell']),
    ]);
  });
  afterAll(() => world?.close());

  it("runs the manual's example, and hands the file over", async () => {
    let screen;
    for (const line of codeBlocksOf('docs/inbox.md', 'sh')[0].trim().split('\n')) {
      const [, agent, command] = /--agent (\w+) '?(.*?)'?$/.exec(line);
      screen = await cli('run', '--agent', agent, command);
    }
    expect(screen).toContain(
      codeBlocksOf('docs/inbox.md', 'text')[0]
        .replace(/^.*UTC/, '')
        .trim(),
    );
    const saved = await world.run('inbox save 1 && file read inbox/1/draft.md', { agent: 'editor' });
    expect(saved.screen).toContain('Tides, explained');
  });

  it('is a program in scripts', async () => {
    const script =
      'echo 42 > n.txt; inbox send editor "From a script" --file n.txt; inbox watch file read n.txt --every 1h';
    expect((await world.run(`shell run '${script}'`, { agent: 'writer' })).screen).toMatch(
      /with n\.txt[^]*every 1h/,
    );
  });

  it('keeps a question, a wait and a reminder when the gateways are killed', async () => {
    const jobOf = async (command, agent) => (await world.run(command, { agent })).commands[0].job;
    const [question, wait] = await Promise.all([
      jobOf('inbox ask "Red or blue?"', 'ada'),
      jobOf('inbox wait', 'bob'),
    ]);
    await world.run('inbox remind 1s "Tea."', { agent: 'bob' });
    await Promise.all(world.gateways.map((gateway) => gateway.stop('SIGKILL')));
    await world.addGateway();

    expect(await cli('questions')).toMatch(
      new RegExp(`^${question} +key default, agent ada.*\n  \\| Red or blue\\?`),
    );
    expect(await cli('questions', 'answer', question, 'Blue,', 'please.')).toBe(`Answered ${question}.\n`);
    expect((await world.run(`jobs show ${question}`, { agent: 'ada' })).screen).toContain('Blue, please.');
    await until(async () =>
      expect((await world.run(`jobs wait ${wait}`, { agent: 'bob' })).screen).toContain('Tea.'),
    );
  });

  it('has world doctor say that it steps aside for a plugin', async () => {
    const ping = `{ name: 'ping', summary: 'Ping', effect: 'read', run: () => 'pong' }`;
    writeFiles(world.dir, {
      'own.cjs': `module.exports = { name: 'inbox', summary: 'mine', commands: [${ping}] };`,
    });
    const { stdout } = await world.cli(['doctor'], { WORLD_PLUGINS: './own.cjs' }).exited;
    expect(stdout).toMatch(/^built-in inbox +off +It steps aside/m);
  });
});
