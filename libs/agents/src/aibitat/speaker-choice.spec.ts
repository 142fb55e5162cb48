import { readChoice } from './speaker-choice';

const CANDIDATES = ['writer', 'editor', 'editor in chief', 'c++', '🤖'];
const HISTORY = [{ from: 'editor' }, { from: 'writer' }];

it.each([
  ['editor', 'editor'],
  ['**@Editor**.', 'editor'],
  ['The editor in chief, I think.', 'editor in chief'],
  ['C++ should answer the writer', 'c++'],
  ['Next: 🤖!', '🤖'],
  ['Maybe the writer?</think>editor', 'editor'],
  ['The creditor', 'editor in chief'],
  ['', 'editor in chief'],
])('reads %j as %s', (answer, name) => {
  expect(readChoice(answer, CANDIDATES, HISTORY)).toBe(name);
});
