import { makeTempDir, removeDir } from '@test/support/temp';
import { Settings } from '@world/config';
import { aside, PAGE_CHARACTERS } from '@world/sdk';
import { Store } from '@world/store';
import { randomUUID } from 'node:crypto';
import { createExo } from './exo.environment';

describe("exo's notes", () => {
  const dataDir = makeTempDir();
  let store, exo, agent;
  beforeAll(async () => {
    store = await Store.open({ dataDir });
    exo = createExo(new Settings({}), store);
  });
  beforeEach(() => (agent = { id: randomUUID() }));
  afterAll(() => store.close().then(() => removeDir(dataDir)));

  const commandOf = (action) => exo.commands.find(({ name }) => name === action);
  async function run(action, text = '', flags = {}) {
    const problem = commandOf(action).validate({ text, flags });
    if (problem) throw new Error(problem);
    return commandOf(action).run({ text, flags }, { agent });
  }

  it.each(['1', '#1', '1:', '[1]', '001'])('takes the id %s', async (id) => {
    await run('create_note', 'old');
    expect(await run('update_note', `${id}  new\n text `)).toBe('Updated note 1.');
    expect((await run('read_note', id)).output).toBe(' new\n text ');
    expect(await run('delete_note', id)).toBe('Deleted note 1.');
  });

  it.each([
    ['create_note', ' \n', {}, 'needs some text'],
    ['update_note', '1', {}, 'needs some text'],
    ['update_note', '2 new', {}, 'Note 2 does not exist'],
    ['delete_note', '2', {}, 'Note 2 does not exist'],
    ...['all', '1.5', '1,2', '-1', '1e0', '9'.repeat(30)].map((id) => ['delete_note', id, {}, 'its number']),
    ['read_note', '1', { page: '2' }, 'ends on page 1'],
    ['notes', '', { page: '2' }, 'past the end'],
    ['notes', '', { page: '0' }, '--page must be'],
    ['notes', '', { page: '9'.repeat(30) }, '--page must be'],
    ['notes', 'word '.repeat(2000), {}, 'at most 50 words'],
  ])('refuses %s, case %#, and keeps the note', async (action, text, flags, words) => {
    await run('create_note', 'kept');
    await expect(run(action, text, flags)).rejects.toThrow(words);
    expect((await run('notes')).output).toMatch(/^\d{4}-\d\d-\d\d\n#1 kept$/);
  });

  it('pages a filtered list, and puts only plain words into a hint', async () => {
    for (let count = 0; count < 21; count++) await run('create_note', 'tide "$HOME"');
    const first = await run('notes', 'tide');
    expect(first.output.match(/#\d+/g)).toEqual(Array.from({ length: 20 }, (_, index) => `#${21 - index}`));
    expect(first.hints).toEqual(['exo notes "tide" --page 2']);
    expect(await run('notes', 'tide', { page: '2' })).toEqual({
      output: expect.stringMatching(/^.*\n#1 .*$/),
      abridged: false,
      hints: [],
    });
    expect(await run('notes', '"$HOME"')).toMatchObject({
      notice: expect.stringContaining('--page 2'),
      hints: [],
    });
  });

  it('says when it gives near matches, and pages them', async () => {
    await run('create_note', 'The Oban ferry leaves at 09:15');
    for (let count = 0; count < 20; count++) await run('create_note', 'a ferry');
    const question = "when's the Oban ferry?";
    const first = await run('notes', question);
    expect(first).toEqual({
      output: [aside(expect.stringContaining('near matches')), expect.stringMatching(/^.*\n#1 .*\n#21 /)],
      abridged: true,
      notice: 'More are at --page 2.',
      hints: [`exo notes "${question}" --page 2`],
    });
    expect((await run('notes', question, { page: '2' })).output[1]).toMatch(/^.*\n#2 a ferry$/);
    await expect(run('notes', question, { page: '3' })).rejects.toThrow('past the end');
    // One note has both words, so the other twenty are no second page.
    await expect(run('notes', 'oban ferry', { page: '2' })).rejects.toThrow('past the end');
    expect((await run('notes', 'where is the walrus?')).output).toBe('No notes match.');
  });

  it('shortens only the notes that do not fit, and gives those whole in pages', async () => {
    const [long, middling] = [`a${'🌊'.repeat(10_000)}`, 'm\n'.repeat(1500)];
    for (const text of [long, middling, 'short']) await run('create_note', text);
    const { output, hints } = await run('notes');
    expect(output).toContain(`#3 short\n#2 ${middling}\n`);
    expect(output).toMatch(/🌊… \[shortened\]$/);
    expect(output.length).toBeLessThanOrEqual(PAGE_CHARACTERS);
    expect(hints).toEqual(['exo read_note 1']);

    const pages = await Promise.all(['1', '2', '3'].map((page) => run('read_note', '1', { page })));
    const texts = pages.map((page) => page.output[1]);
    expect(texts.join('')).toBe(long);
    expect(texts.every((text) => text.isWellFormed())).toBe(true);
  });

  it('shows an approver the note that would be lost', async () => {
    await run('create_note', 'the only copy');
    expect(await commandOf('delete_note').preview({ text: '#1' }, agent)).toContain('the only copy');
  });

  it('has a widget with the latest three, each on one line', async () => {
    const [widget] = exo.widgets;
    expect(await widget.render({ agent })).toBeUndefined();
    for (const text of ['one', 'two', 'three\nlines', 'x'.repeat(500)]) await run('create_note', text);
    expect(await widget.render({ agent })).toBe(
      `Your latest notes:\n#4 ${'x'.repeat(99)}…\n#3 three lines\n#2 two`,
    );
  });
});
