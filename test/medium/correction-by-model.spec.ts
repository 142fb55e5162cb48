import { startFakeOpenAi } from '@test/fakes/openai';
import { createKey } from '@test/support/lab-world';
import { useTestOs } from '@test/support/test-os';

const ATTEMPT = 'exo zzqx_frobnicate "buy chalk"';

describe('correction by model', () => {
  const start = useTestOs();
  let model, os;
  // A connection that is used again waits for a timer, and here time stands still. So each test has its own host.
  afterEach(() => model.close());
  beforeEach(async () => {
    model = await startFakeOpenAi();
    os = await start({ env: { ...model.env, SHELL_SANDBOX: 'virtual' } });
  });

  it('runs a harmless guess, having shown the model the catalogue and the last turns', async () => {
    model.reply('Sure! It meant:\n```\nexo create_note "buy chalk"\n```');
    const history = [{ role: 'assistant', content: 'An earlier screen' }];
    const { commands, screen } = await os.run(ATTEMPT, { history });
    expect(commands).toMatchObject([
      { action: 'create_note', text: 'buy chalk', corrected: true, status: 'ok' },
    ]);
    expect(screen).toContain('as: exo create_note "buy chalk"');
    expect(JSON.stringify(model.calls[0].messages)).toMatch(
      /twitter post <text>.*An earlier screen.*zzqx_frobnicate/,
    );
  });

  it.each(['twitter post "buy chalk"', 'shell run ls', 'jobs start exo delete_note 1'])(
    'only offers %s',
    async (line) => {
      model.reply(line);
      expect(await os.run('zzqx_frobnicate "buy chalk"')).toMatchObject({
        commands: [],
        screen: expect.stringContaining(`\n${line}`),
      });
    },
  );

  it.each(['twitter post "buy chalk"', 'twitter tweet "buy chalk"', 'twitter post <text>', 'shell run ls'])(
    'does not offer %s for a line that names another environment',
    async (line) => {
      model.reply(line);
      const { screen } = await os.run(ATTEMPT);
      expect(screen).toContain('The actions of exo are: query, ');
      expect(screen).not.toMatch(/twitter post|shell run/);
    },
  );

  it.each([
    ['NONE'],
    ['{"broken": '],
    [{ error: 'server' }],
    [{ text: 'exo create_note buy ch', finish: 'length' }],
  ])('ends in a helpful screen when the model answers %j', async (reply) => {
    model.reply(reply);
    expect(await os.run(ATTEMPT)).toMatchObject({
      commands: [],
      screen: expect.stringContaining('Next: exo help'),
    });
    expect(model.requests).toHaveLength(1);
  });

  it('is not asked about a mention, or about what the rules can read', async () => {
    for (const message of ["I won't run twitter post hello", 'Thank you, that is all.', 'twiter mentions']) {
      await os.run(message);
    }
    expect(model.requests).toEqual([]);
  });

  it("counts against a key's budget, but needs no place in allow, and no approval", async () => {
    const key = await createKey(os, 'thrifty', {
      allow: ['exo *'],
      approve: ['p*'],
      budgets: { '*': '1/h' },
    });
    model.always('NONE');
    await os.run(ATTEMPT, { key });
    await os.run(ATTEMPT, { key });
    expect(model.requests).toHaveLength(1);
    expect((await os.run('exo notes', { key })).status).toBe('denied');
  });
});
