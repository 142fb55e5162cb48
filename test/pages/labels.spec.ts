import { f1Of, labelsOf } from './labels';

const SENTENCE = 'The ferry leaves at dawn and ties up by the old mill';

it('labels each block with the share of its words that are content', () => {
  const blocks = ['Home', 'Fares', SENTENCE, 'one two three four five six seven eight', '***'];
  expect(labelsOf(blocks, `Fares\n${SENTENCE}. One, two, three, four.`)).toEqual([0, 1, 1, 0.5, 0]);
});

it('gives repeated words to one block: the first if they are many, else the one nearest the content', () => {
  expect(labelsOf([SENTENCE, SENTENCE], SENTENCE)).toEqual([1, 0]);
  expect(labelsOf(['Fares', 'Home', 'Fares', SENTENCE], `Fares ${SENTENCE}`)).toEqual([0, 0, 1, 1]);
});

it('scores words in any order, and each only once', () => {
  expect(f1Of('b a a', 'A b, c')).toBeCloseTo(2 / 3);
});
