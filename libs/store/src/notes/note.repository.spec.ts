import { describeOnEachStore } from '@test/support/stores';
import fc from 'fast-check';
import { randomUUID } from 'node:crypto';
import { Store } from '../store';

describeOnEachStore('notes', (context) => {
  let notes, agent;
  beforeEach(() => {
    notes = context.store.notes;
    agent = randomUUID();
  });
  const createAll = async (texts) => {
    for (const text of texts) await notes.create(agent, text);
  };
  const idsOf = async (filter, range) =>
    (await notes.list(agent, { filter, limit: 50, ...range })).map(({ id }) => id);

  it.each([
    ['NUL', 'a\0b'],
    ['emoji and half of one', '👩‍👩‍👧 \ud83d'],
    ['whitespace', ' \t a\r\n\r\n\u00a0b \n'],
    ['quotes and escapes', String.raw`'; -- "\u0000" \n`],
    ['100,000 characters', Array.from({ length: 20_000 }, (_, index) => 10_000 + index).join('')],
  ])('keeps %s exactly, and finds it', async (_, text) => {
    const id = await notes.create(agent, text);
    expect(await notes.get(agent, id)).toEqual({ id: 1, text, createdAt: expect.any(Number) });
    expect(await idsOf(text)).toEqual([1]);
  });

  it('counts ids from 1, also for notes made at once, and reuses none', async () => {
    const ids = await Promise.all(['a', 'b', 'c', 'd'].map((text) => notes.create(agent, text)));
    expect(ids.sort()).toEqual([1, 2, 3, 4]);
    await notes.delete(agent, 4);
    expect(await notes.create(agent, 'e')).toBe(5);
  });

  it("keeps an agent from another's notes", async () => {
    await createAll(['secret']);
    const other = randomUUID();
    expect(await notes.get(other, 1)).toBeUndefined();
    expect(await notes.list(other, { limit: 5 })).toEqual([]);
    expect(await notes.list(other, { limit: 5, filter: 'secret' })).toEqual([]);
    expect([await notes.update(other, 1, 'mine'), await notes.delete(other, 1)]).toEqual([false, false]);
    expect((await notes.get(agent, 1)).text).toBe('secret');
  });

  it('finds a note by its present text only, in its old place', async () => {
    await createAll(['red boat', 'red door', 'blue door']);
    expect([await notes.update(agent, 1, 'blue boat'), await notes.delete(agent, 2)]).toEqual([true, true]);
    expect(await idsOf('red')).toEqual([]);
    expect(await idsOf('blue')).toEqual([3, 1]);
  });

  it.each([
    ['tide', [2, 1]],
    ['TIDES', [1]],
    ['oban tide', [1]],
    ['oban riptide', []],
    ['%', [3]],
    ['a_b', [3]],
    ['潮汐', [5]],
    ['京', [5]],
    ['cafe STRASSE', [6]],
    ['οδος', [6]],
    ['🌊', [2]],
    ['"tide" OR *', []],
  ])('filters by %s', async (filter, ids) => {
    await createAll([
      'Spring tides at Oban',
      'a riptide🌊',
      '50% of a_b',
      '50 of axb',
      '東京の潮汐表',
      'Café, Straße, ΟΔΟΣΗΜΑ',
    ]);
    expect(await idsOf(filter)).toEqual(ids);
  });

  it('finds what reading every note would', async () => {
    const phrase = (maxLength) =>
      fc.string({ unit: fc.constantFrom(...'aab潮% '), minLength: 1, maxLength, size: 'max' });
    const texts = fc.sample(phrase(40), { seed: 1, numRuns: 60 });
    await createAll(texts);
    const findsTheSame = fc.asyncProperty(phrase(8), async (filter) => {
      const ids = texts.flatMap((text, index) =>
        filter.split(' ').every((word) => text.includes(word)) ? [index + 1] : [],
      );
      expect(await idsOf(filter, { limit: 60 })).toEqual(ids.reverse());
    });
    await fc.assert(findsTheSame, { seed: 1 });
  });

  it('pages from the newest notes into old and long ones', async () => {
    await createAll(
      Array.from({ length: 600 }, (_, index) => (index % 100 ? 'n' : `mark ${'x'.repeat(index * 40)}`)),
    );
    expect(await idsOf('', { offset: 1, limit: 2 })).toEqual([599, 598]);
    expect(await idsOf('mark', { limit: 2 })).toEqual([501, 401]);
    expect(await idsOf('mark', { offset: 2, limit: 3 })).toEqual([301, 201, 101]);
    expect(await idsOf('mark', { offset: 5, limit: 3 })).toEqual([1]);
  });

  it('has them for another process', async () => {
    await createAll(['lasting']);
    const again = await Store.open(context.location);
    const found = await again.notes.list(agent, { filter: 'last', limit: 1 }).finally(() => again.close());
    expect(found).toMatchObject([{ text: 'lasting' }]);
  });
});
