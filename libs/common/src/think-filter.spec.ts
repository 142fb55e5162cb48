import fc from 'fast-check';
import { ThinkFilter } from './think-filter';

describe('ThinkFilter', () => {
  it.each([
    ['<think>a < b</think>\n\nYes.', 'Yes.'],
    ['\n<think></think> <think>more</think>Yes.', 'Yes.'],
    ['<think>never ends', ''],
    ['A <think> tag ends with </think>.', 'A <think> tag ends with </think>.'],
    ['<thing>', '<thing>'],
    ['<th', '<th'],
  ])('makes %j into %j, wherever it is split', (text, expected) => {
    const cuts = fc.uniqueArray(fc.nat(text.length)).map((at) => at.sort((a, b) => a - b));
    const isTheSame = fc.property(cuts, (at) => {
      const filter = new ThinkFilter();
      const shown = [0, ...at].map((start, index) => filter.push(text.slice(start, at[index])));
      expect(shown.join('') + filter.end()).toBe(expected);
    });
    fc.assert(isTheSame, { seed: 1 });
  });
});
