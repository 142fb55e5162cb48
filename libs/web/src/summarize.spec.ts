import { VendorError } from '@world/http';
import { once } from 'node:events';
import { Web } from './web';

/** A model whose calls are kept, and answered by `answer(content, signal)`. */
function summariser(answer, options = {}) {
  const asked = [];
  const complete = async ({ messages, signal }) => {
    asked.push(messages.at(-1).content);
    return { text: await answer(asked.at(-1), signal), tokens: 10 };
  };
  return { asked, web: new Web({ summaryModel: { complete }, ...options }) };
}
const words = (length) => 'word '.repeat(length / 5);

it('leaves text that fits a page alone, and any text when there is no model', async () => {
  expect(await summariser(() => 'gist').web.summarize(words(8000))).toBeUndefined();
  expect(await new Web().summarize(words(50_000))).toBeUndefined();
});

it('makes one call for text of one part', async () => {
  expect(await summariser(() => 'gist').web.summarize(words(9000))).toEqual({
    text: 'gist',
    tokens: 10,
    coverage: 1,
  });
});

it('sends all the parts at once, then merges their summaries in order', async () => {
  const waiting = [];
  const { asked, web } = summariser((content) => {
    if (waiting.length === 3) return `merged ${content}`;
    return new Promise((resolve) => {
      if (waiting.push(() => resolve(content[0])) === 3) waiting.toReversed().forEach((release) => release());
    });
  });
  const text = ['a', 'b', 'c'].map((letter) => letter.repeat(12_000)).join('');
  expect(await web.summarize(text)).toEqual({ text: 'merged a\n\nb\n\nc', tokens: 40, coverage: 1 });
  expect(asked.slice(0, 3).join('')).toBe(text);
});

it('makes nine calls at most, and says how much they covered', async () => {
  const { asked, web } = summariser(() => 'gist');
  expect((await web.summarize(words(1_920_000))).coverage).toBe(0.1);
  expect(asked).toHaveLength(9);
});

it('stops the other calls when one fails', async () => {
  const stopped = [];
  const { web } = summariser(async (content, signal) => {
    if (content.startsWith('bad')) throw new VendorError('credit', 'No credit.');
    stopped.push(once(signal, 'abort'));
    await stopped.at(-1);
  });
  await expect(web.summarize(`bad ${words(30_000)}`)).rejects.toThrow('No credit.');
  expect(await Promise.all(stopped)).toHaveLength(2);
});

it('gives up on a silent model', async () => {
  const { web } = summariser(() => new Promise(() => {}), { summarySeconds: 0.05 });
  await expect(web.summarize(words(9000))).rejects.toMatchObject({ fault: 'timeout' });
});
