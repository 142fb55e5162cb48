import { breakingChanges } from './compare';

const released = { 'world pause': { has: ['--json', 'argument 1'], requires: ['argument 1'] } };

it('passes additions, and requirements that are dropped', () => {
  const current = {
    'world pause': { has: ['--hard', '--json', 'argument 1'] },
    'world files': { requires: ['--to'] },
  };
  expect(breakingChanges(released, current)).toEqual([]);
});

it.each([
  [{}, 'world pause is gone'],
  [{ 'world pause': { has: ['argument 1'] } }, 'world pause no longer has --json'],
  [
    { 'world pause': { has: ['--json', 'argument 1'], requires: ['--json'] } },
    'world pause now requires --json',
  ],
])('reports %j as "%s"', (current, change) => {
  expect(breakingChanges(released, current)).toEqual([change]);
});
