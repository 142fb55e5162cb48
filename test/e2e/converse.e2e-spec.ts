import { startFakeOpenAi } from '@test/fakes/openai';
import { startWorld } from '@test/support/world';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

let model, sydney, world;

beforeAll(async () => {
  [model, sydney] = await Promise.all([startFakeOpenAi(), startFakeOpenAi({ apiKey: null })]);
  world = await startWorld({ env: { SYDNEY_BASE_URL: sydney.baseUrl, SYDNEY_MODEL: 'llama' } });
});
beforeEach(() => model.reset());
afterAll(() => Promise.all([world?.close(), model.close(), sydney.close()]));

const converse = (line) => world.cli(['converse', ...line.split(' ')], model.env);
const write = (name, content) => writeFileSync(join(world.dir, name), content);
const saved = (name) => JSON.parse(readFileSync(join(world.dir, name), 'utf8'));
const notesOf = async (agent) => (await world.run('exo notes', { agent })).screen;
const lastTold = () => model.calls.at(-1).messages.at(-1).content;

describe('world converse', () => {
  it("makes each one's output the other's input, and resumes with its prompt, name and memory", async () => {
    write('persona.txt', Buffer.from('\ufeffYou are curious.\r\n', 'utf16le'));
    model.reply(
      'exo create_note First light',
      'sydney dm My name is Ada',
      'sydney dm Who am I?',
      'exo notes',
    );
    const first = await converse('--turns 2 --system persona.txt --agent ada --transcript talk.json').exited;
    expect(first).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('[model]\nexo create_note First light'),
    });
    expect(model.calls[0].messages[1].content).toContain('shell');

    expect((await converse('--turns 2 --resume talk.json').exited).code).toBe(0);
    const { messages } = saved('talk.json');
    expect(messages).toHaveLength(9);
    expect(messages.at(-1).content).toContain('First light');
    expect(model.calls[3].messages).toEqual([
      { role: 'system', content: 'You are curious.' },
      ...messages.slice(0, 7),
    ]);
    expect(JSON.stringify(sydney.calls[1])).toContain('My name is Ada');
  });

  it('runs only what the supervisor accepts', async () => {
    model.reply('exo create_note Rejected', 'exo create_note Accepted', 'exo create_note Abandoned');
    const child = converse('--supervise --agent watched');
    child.process.stdin.end('r\nwhat?\n\nq\n');
    expect((await child.exited).code).toBe(0);
    expect((await notesOf('watched')).match(/Rejected|Accepted|Abandoned/g)).toEqual(['Accepted']);
    expect(JSON.stringify(model.calls)).not.toContain('Rejected');
  });

  it('sends neither an interrupted command again, nor one that was cut off', async () => {
    const messages = [
      { role: 'user', content: 'Welcome' },
      { role: 'assistant', content: 'exo create_note Twice' },
    ];
    write('broken.json', JSON.stringify({ system: 'Go.', agent: 'careful', messages }));
    model.reply({ text: 'exo create_note Hal', finish: 'length' });
    await converse('--turns 1 --resume broken.json').exited;
    expect(lastTold()).toContain('may or may not have run');
    expect(saved('broken.json').messages.at(-1).content).toContain('cut off');
    expect(await notesOf('careful')).not.toMatch(/Twice|Hal/);
  });

  it('stops on Ctrl-C with its transcript saved', async () => {
    model.reply({ stall: true });
    const asked = model.nextRequest();
    const child = converse('--transcript stopped.json');
    await asked;
    expect((await child.stop('SIGINT')).code).toBe(130);
    expect(saved('stopped.json').messages).toHaveLength(1);
  });

  it.each([
    ['--transcript other.json', '--resume'],
    ['--resume other.json', 'needs "system" and "messages"'],
    ['--system missing.txt', 'missing.txt'],
  ])('refuses %s, and loses nothing', async (line, why) => {
    write('other.json', '{"mine": true}');
    expect(await converse(line).exited).toMatchObject({ code: 1, stderr: expect.stringContaining(why) });
    expect(saved('other.json')).toEqual({ mine: true });
  });
});
