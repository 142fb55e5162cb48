import { resultText } from './content-text';

it('names what a screen cannot show, without its bytes', () => {
  const data = Buffer.alloc(12_000).toString('base64');
  const content = [
    { type: 'text', text: 'Here:' },
    { type: 'image', mimeType: 'image/png', data },
    { type: 'resource', resource: { uri: 'file:///a.txt', text: 'Inside' } },
    { type: 'resource', resource: { uri: 'file:///a.pdf', mimeType: 'application/pdf', blob: 'AAAA' } },
    { type: 'resource_link', uri: 'file:///b.txt', name: 'b' },
    { type: 'hologram' },
  ];
  expect(resultText({ content }).split('\n')).toEqual([
    'Here:',
    '[image: image/png, 12 KB, not shown]',
    '[resource: file:///a.txt]',
    'Inside',
    '[resource: file:///a.pdf, application/pdf, 3 bytes, not shown]',
    '[link: file:///b.txt | b]',
    '[hologram: not shown]',
  ]);
});

it('shows structured content only when there is no other', () => {
  const structuredContent = { count: 2 };
  expect(resultText({ content: [], structuredContent })).toBe('{"count":2}');
  expect(resultText({ content: [{ type: 'text', text: 'Two' }], structuredContent })).toBe('Two');
});
