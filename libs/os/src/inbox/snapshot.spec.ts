import { describeChange, snapshotOf } from './snapshot';

const change = async (before, after) =>
  describeChange(await snapshotOf([Buffer.from(before)]), await snapshotOf([Buffer.from(after)]));

it.each([
  ['a\nb\n', 'a\nb\nb\n', '+ b'],
  ['a\nb', 'b\na', 'Only the order'],
  ['a', 'a\0', 'binary content has changed'],
  [`${'x'.repeat(5000)} old`, `${'x'.repeat(5000)} new`, 'xx new'],
  [`${'x\n'.repeat(150_000)}old`, `${'x\n'.repeat(150_000)}new`, 'Only the first 200000 bytes'],
  ['', 'line\n'.repeat(5000), 'more lines)'],
])('describes change %# within a screen', async (before, after, expected) => {
  const text = await change(before, after);
  expect(text).toContain(expected);
  expect(text.length).toBeLessThan(7500);
});
