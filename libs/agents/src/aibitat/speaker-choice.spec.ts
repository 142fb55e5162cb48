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

it.each([
  'The writer has answered the client, so the next role is @reviewer.',
  'Not the client. **Next:** reviewer',
  'The client asked, and the writer answered.\n\n**Reviewer**',
  "The writer is done, so I'd pick the reviewer, and then the client.",
  'The reviewer is next, since the writer is done.',
])('takes the name that is singled out in %j', (answer) => {
  expect(readChoice(answer, ['client', 'writer', 'reviewer'], [])).toBe('reviewer');
});
