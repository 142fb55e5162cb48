import { Pattern } from './pattern';

it.each([
  ['*', 'twitter post', true],
  ['twitter', 'twitter post', true],
  [' Twitter   POST ', 'twitter post', true],
  ['twitter un*', 'twitter unlike', true],
  ['* query', 'exo query', true],
  ['help', 'os help', true],
  ['twitter post', 'twitter post_draft', false],
  ['exo', 'exocortex query', false],
  ['a.b *', 'axb run', false],
])('the pattern "%s" against "%s" is %s', (pattern, name, matches) => {
  expect(new Pattern(pattern).matches([name])).toBe(matches);
});

it.each(['', 'twitter post hello', 'exo (a|b)', 7])('%j is no pattern', (pattern) => {
  expect(Pattern.isValid(pattern)).toBe(false);
});
