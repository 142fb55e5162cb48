import { chooseEvicted } from './eviction';

const IDLE_MS = 600_000;
const tab = (name, idleSeconds, isReviewed = false) => ({
  name,
  account: name[0],
  idleSince: idleSeconds === 'busy' ? undefined : Date.now() - idleSeconds * 1000,
  isReviewed,
});

it.each([
  ['the longest unused', [tab('a1', 70), tab('b1', 90), tab('c1', 5)], 'b1'],
  ['none that is in use', [tab('a1', 5), tab('a2', 'busy'), tab('b1', 5)], undefined],
  ['one in use, of a key with more than its share', [tab('b1', 5), tab('b2', 9), tab('c1', 20)], 'b2'],
  ['none whose command runs, whatever its share', [tab('b1', 'busy'), tab('b2', 'busy')], undefined],
  ['none that waits for approval', [tab('a1', 300, true)], undefined],
  ['one that waits for approval last', [tab('a1', 9000, true), tab('a2', 70)], 'a2'],
  ['one that has waited for longer than the idle time', [tab('a1', 700, true)], 'a1'],
])('makes room for the key a by closing %s', (_name, tabs, evicted) => {
  expect(chooseEvicted(tabs, 'a', IDLE_MS)?.name).toBe(evicted);
});
