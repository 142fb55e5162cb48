import { asLabelled, readCases } from '@test/support/labelled-cases';
import { startWorld } from '@test/support/world';

const DRY_RUN = { headers: { 'X-World-Dry-Run': 'true' } };

describe('correction by rule, against the real commands', () => {
  let world;
  beforeAll(async () => {
    world = await startWorld({ env: { PREPROCESSOR: 'rules', SHELL_SANDBOX: 'virtual' } });
  });
  afterAll(() => world?.close());

  it.each(['commands.jsonl', 'harder-commands.jsonl'])('plans what the labels of %s say', async (file) => {
    // The labels are for a catalogue in which `browser` is only another word for `web`.
    const cases = readCases(file).filter(({ input }) => !input.startsWith('browser '));
    const planned = [];
    const plan = async ({ input }) => ({
      input,
      commands: asLabelled((await world.run(input, DRY_RUN)).commands),
    });
    for (let at = 0; at < cases.length; at += 20) {
      planned.push(...(await Promise.all(cases.slice(at, at + 20).map(plan))));
    }
    expect(planned).toEqual(cases.map(({ input, commands }) => ({ input, commands: asLabelled(commands) })));
  });

  it('runs a guessed write and shows its right form', async () => {
    const { screen, commands } = await world.run('exo craete_note buy chalk');
    expect(commands).toMatchObject([{ action: 'create_note', corrected: true, status: 'ok' }]);
    expect(screen).toContain('as: exo create_note "buy chalk"');
  });

  it('says that a quote was never closed, and which words it dropped', async () => {
    const screenOf = async (line) => (await world.run(line)).screen;
    expect(await screenOf('exo create_note "Never leave the')).toContain('never closed');
    expect(await screenOf('exo create_note "Never leave the boat"')).not.toContain('never closed');
    expect(await screenOf('exo read_note 1 and 2')).toContain('Ignored: and 2\n');
    expect(await screenOf('exo read_note 1 and 2 --page 1 too')).toContain('Ignored: and 2 too\n');
    expect(await screenOf('jobs start exo read_note 1 and 2')).toContain('Ignored: and 2\n');
  });

  it('publishes nothing on a guess, and offers a line that does', async () => {
    const line = 'twitter post "The ferry is running"';
    expect((await world.run('twiter post The ferry is running')).screen).toContain(`\n${line}`);
    expect((await world.run('twitter profile')).screen).not.toContain('ferry');
    expect((await world.run(line)).status).toBe('ok');
    expect((await world.run('twitter profile')).screen).toContain('The ferry is running');
  });

  it('keeps prose from bash, and says that it did', async () => {
    await world.run('shell run mkdir build && touch build/kept');
    const { screen } = await world.run(
      'shell run ls build\n\nIf it is empty I could run `rm -r build` later.',
    );
    expect(screen).toContain('Not taken as part of the command: "If it is empty');
    expect((await world.run('shell run ls build')).screen).toContain('kept');
  });

  it('lists the actions of an environment that lacks the one asked for', async () => {
    const actions = 'The actions of env are: set, unset, list, help.';
    expect((await world.run('env frobnicate')).screen).toContain(actions);
    expect((await world.run('help && env frobnicate')).screen).toContain(actions);
    expect((await world.run('exo search ferry')).screen).toContain('\nexo notes ferry\n');
  });

  it('expands a variable that the same message set, as text only', async () => {
    const { commands } = await world.run(`env set SLY 'a" && exo delete_note 1' && exo create_note $SLY`);
    expect(commands.map(({ action, status }) => `${action} ${status}`)).toEqual(['set ok', 'create_note ok']);
    expect(commands[1].text).toBe('a" && exo delete_note 1');
  });
});
