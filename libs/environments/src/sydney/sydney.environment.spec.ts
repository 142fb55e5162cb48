import { gate, startFakeOpenAi } from '@test/fakes/openai';
import { makeTempDir, removeDir } from '@test/support/temp';
import { unmetered } from '../../../../test/support/unmetered';
import { Settings } from '@world/config';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DEFAULT_PERSONA } from './default-persona';
import { createSydney } from './sydney.environment';

describe('sydney', () => {
  const dir = makeTempDir();
  const { signal } = new AbortController();
  let fake;
  beforeAll(async () => (fake = await startFakeOpenAi()));
  beforeEach(() => fake.reset());
  afterAll(() => fake.close().then(() => removeDir(dir)));

  const sydneyWith = (variables) => createSydney(new Settings({ ...fake.env, ...variables }));
  const dm = (sydney, context) =>
    sydney.commands[0].run(
      { text: 'Hi', flags: {} },
      { history: [], signal, write() {}, ...unmetered(), ...context },
    );

  it('sends persona, history and message, and streams the answer as outside text', async () => {
    const history = [
      { role: 'user', content: 'I am Ada' },
      { role: 'assistant', content: 'Hello Ada' },
    ];
    const rest = gate();
    const [write, countTokens] = [jest.fn(rest.release), jest.fn()];
    fake.reply({ text: ['You ', rest, 'remembered'], finish: 'length' });
    expect(await dm(sydneyWith(), { history, live: true, write, ...unmetered(countTokens) })).toMatch(
      /cut off/,
    );
    expect(fake.calls[0].messages).toEqual([
      { role: 'system', content: DEFAULT_PERSONA },
      ...history,
      { role: 'user', content: 'Hi' },
    ]);
    expect(write.mock.calls.flat()).toEqual(
      ['You ', 'remembered'].map((text) => ({ text, outside: 'sydney' })),
    );
    expect(countTokens).toHaveBeenCalledWith(18);
  });

  it('names a missing or empty persona file, and takes it once it is mended', async () => {
    const file = join(dir, 'persona.txt');
    const sydney = sydneyWith({ SYDNEY_PERSONA_FILE: file });
    await expect(dm(sydney)).rejects.toThrow('SYDNEY_PERSONA_FILE does not exist');
    writeFileSync(file, '\ufeff\r\n');
    expect(await sydney.check(signal)).toMatchObject([
      { state: 'failing', detail: expect.stringContaining('is empty') },
    ]);
    writeFileSync(file, '\ufeffYou are très cheerful.\r\n', 'utf16le');
    await dm(sydney);
    expect(fake.calls).toMatchObject([
      { messages: [{ content: 'You are très cheerful.' }, { content: 'Hi' }] },
    ]);
  });

  it.each([
    [{}, 'ok', 'gpt-6-luna'],
    [{ SYDNEY_API_KEY: 'wrong-key' }, 'failing', 'Check SYDNEY_API_KEY'],
    [{ OPENAI_API_KEY: '', OPENAI_BASE_URL: '' }, 'off', 'SYDNEY_BASE_URL'],
  ])('is checked with %j as %s, for nothing', async (variables, state, words) => {
    expect(await sydneyWith(variables).check(signal)).toEqual([
      { subject: 'sydney dm', state, detail: expect.stringContaining(words) },
    ]);
    expect(fake.calls).toEqual([]);
  });
});
