import { suggest } from './suggest';

const KNOWN = ['os help', 'exo notes', 'exo query', 'env list'].map((line) => {
  const [environment, action] = line.split(' ');
  return { environment, action };
});

it.each([
  ['', ['help', 'exo', 'env']],
  ['ex', ['exo']],
  ['exo ', ['exo notes', 'exo query']],
  ['exo notes ferry', []],
])('after %j suggests %j', (text, lines) => expect(suggest(KNOWN, text)).toEqual(lines));
