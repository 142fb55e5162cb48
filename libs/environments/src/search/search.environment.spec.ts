import { startFakePerplexity } from '@test/fakes/perplexity';
import { startFakeSearxng } from '@test/fakes/searxng';
import { unmetered } from '../../../../test/support/unmetered';
import { Settings } from '@world/config';
import { createSearch } from './search.environment';

const { signal } = new AbortController();

let perplexity, searxng;
beforeAll(
  async () => ([perplexity, searxng] = await Promise.all([startFakePerplexity(), startFakeSearxng()])),
);
afterAll(() => Promise.all([perplexity.close(), searxng.close()]));

const searchWith = (variables) => createSearch(new Settings(variables));

async function query(variables) {
  const written = [];
  const context = { signal, write: (output) => written.push(output), ...unmetered() };
  const { output, hints } = await searchWith(variables).commands[0].run(
    { text: 'tides', flags: {} },
    context,
  );
  return {
    text: [...written, output]
      .flat()
      .map((passage) => passage.text ?? passage)
      .join(''),
    hints,
  };
}

it('gives the answer, then its sources, one a line', async () => {
  const sources = [{ title: 'Two\nlines', url: 'https://a.example/' }, { url: 'https://b.example/' }];
  perplexity.reply({ text: 'The Moon [1].', sources });
  expect(await query({ ...perplexity.env, ...searxng.env })).toEqual({
    text: 'The Moon [1].\n\nSources:\n[1] Two lines https://a.example/\n[2] https://b.example/',
    hints: ['web open https://a.example/'],
  });
});

it('lists each source under the number that the answer cites', async () => {
  const source = (id, name) => ({ id, url: `https://${name}.example/` });
  perplexity.reply({
    text: 'The Moon [7].',
    sources: [source(2, 'a'), source(7, 'b'), source(3, 'a'), source(4, 'c')],
  });
  expect((await query(perplexity.env)).text.split('\n').slice(3)).toEqual([
    '[2] https://a.example/',
    '[3] https://a.example/',
    '[4] https://c.example/',
    '[7] https://b.example/',
  ]);
});

it('says when the answer was cut short', async () => {
  perplexity.reply({ text: 'The', finish: 'length' });
  expect((await query(perplexity.env)).text).toContain('cut off');
});

it('gives web results when there is no Perplexity key, and names the settings when there is nothing', async () => {
  expect((await query(searxng.env)).text).toMatch(/^1\. About tides/);
  expect(searchWith(searxng.env).commands[0].needs).toBeUndefined();
  expect(searchWith({}).commands[0].needs).toContain('PERPLEXITY_API_KEY');
});

it('tells the doctor what is off, well and failing', async () => {
  const setUps = [{}, perplexity.env, { ...perplexity.env, PERPLEXITY_API_KEY: 'old' }];
  const checks = await Promise.all(setUps.map((variables) => searchWith(variables).check(signal)));
  expect(checks.map(([{ state }]) => state)).toEqual(['off', 'ok', 'failing']);
  expect(checks[0][0].detail).toMatch(/PERPLEXITY_API_KEY.*SERPER_API_KEY.*SEARXNG_URL/);
});
