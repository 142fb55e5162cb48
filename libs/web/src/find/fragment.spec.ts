import { locate, splitFragment } from './fragment';

const text = '# Guide\n\n## Café & Bar\n\nOpen *late* on Fridays.\n\n## Usage\n\nOne.\n\n## Usage\n\nTwo.';
const anchors = new Map([
  ['料金', 1],
  ['user-content-fares', 2],
  ['page=3', 3],
  ['GUC-TIDE', 4],
  ['50%', 5],
]);
const split = (hash) => splitFragment(new URL(`https://a.example/guide${hash}`));

it.each([
  ['#料金', 1],
  ['#fares', 2],
  ['#Fares', 2],
  ['#page=3&zoom=100', 3],
  ['#guc-tide', 4],
  ['#50%', 5],
  ['#cafe--bar', text.indexOf('## Café')],
  ['#user-content-usage', text.indexOf('## Usage')],
  ['#usage-1', text.lastIndexOf('## Usage')],
  ['#:~:text=bar-,open%20late%20on,Fridays', text.indexOf('Open')],
  ['#fares:~:text=gone', 2],
  ['#top', 0],
  ['#nowhere', undefined],
  ['#:~:text=gone', undefined],
])('locates %s', async (hash, offset) => {
  const { address, fragment } = split(hash);
  expect(address).toBe('https://a.example/guide');
  expect(await locate({ text, anchors, isMarkdown: true }, fragment)).toBe(offset);
});

it.each(['#/fares', '#!fares', ''])('leaves "%s" in the address', (hash) => {
  expect(split(hash)).toEqual({ address: `https://a.example/guide${hash}` });
});

it('names a place in one word', () => {
  expect(split('#料金%0A<b>').fragment.name).toBe('#料金%0A%3Cb%3E');
});
