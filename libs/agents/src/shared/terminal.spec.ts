import { printable } from './terminal';

it('spells out what could disguise a command, and keeps the rest', () => {
  expect(printable('rm -r a\r\x1b[2Kls\u202e')).toBe(String.raw`rm -r a\u000d\u001b[2Kls\u202e`);
  expect(printable('é\t👩‍🔬\r\nb')).toBe('é\t👩‍🔬\nb');
});
