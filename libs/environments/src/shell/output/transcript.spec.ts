import { PAGE_CHARACTERS } from '@world/sdk';
import fc from 'fast-check';
import { Transcript } from './transcript';

/** Gives the screen in parts: what the command printed, split wherever there is a note. */
function transcribe(chunks) {
  const parts = [''];
  const transcript = new Transcript({
    output: (text) => (parts[parts.length - 1] += text),
    layout: (text) => (parts[parts.length - 1] += text),
    note: (text) => parts.push(text, ''),
  });
  for (const [stream, bytes] of chunks) transcript.add(stream, Buffer.from(bytes));
  transcript.end();
  return parts;
}

function* inChunks(text, size) {
  const bytes = Buffer.from(text);
  for (let start = 0; start < bytes.length; start += size) {
    yield ['stdout', bytes.subarray(start, start + size)];
  }
}

it('accounts for every byte and splits no character, however the output arrives', () => {
  const line = fc.string({ unit: fc.constantFrom('a', 'é', '日', '😀', ' ', '\n'), minLength: 1 });
  const property = fc.property(
    line,
    fc.nat(6000),
    fc.integer({ min: 5, max: 70_000 }),
    (unit, times, size) => {
      const text = `${unit.repeat(times)}\n`;
      const parts = transcribe(inChunks(text, size));
      expect(parts.join('').length).toBeLessThan(PAGE_CHARACTERS);
      if (parts.length === 1) return expect(parts[0]).toBe(text);

      const [closedHead, note, tail] = parts;
      const [lines, bytes] = note.match(/\d+/g).map(Number);
      const whole = Buffer.from(text);
      const headBytes = whole.length - bytes - Buffer.byteLength(tail);
      const head = whole.subarray(0, headBytes).toString();
      expect(closedHead).toBe(head.endsWith('\n') ? head : `${head}\n`);
      expect(whole.subarray(headBytes + bytes).toString()).toBe(tail);
      expect(head + tail).not.toContain('\ufffd');
      expect(lines).toBe(text.split('\n').length - (head + tail).split('\n').length);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 200 });
});

it('labels each change of stream', () => {
  const chunks = [
    ['stdout', 'a'],
    ['stderr', 'b\n'],
    ['stderr', 'c\n'],
    ['stdout', 'd\n'],
  ];
  expect(transcribe(chunks)).toEqual(['a\n[stderr]\nb\nc\n[stdout]\nd\n']);
});

it('keeps an error that comes in the middle of a flood', () => {
  const flood = ['stdout', 'line\n'.repeat(20_000)];
  expect(transcribe([flood, ['stderr', 'disk on fire\n'], flood]).at(-1)).toMatch(
    /\[stderr]\ndisk on fire\n$/,
  );
});

it('stays on one screen when the streams take turns', () => {
  const chunks = Array.from({ length: 20_000 }, (_, index) => [index % 2 ? 'stderr' : 'stdout', 'x']);
  expect(transcribe(chunks).join('').length).toBeLessThan(PAGE_CHARACTERS);
});

it('describes binary output, after the text before it', () => {
  const parts = transcribe([
    ['stdout', 'logo:\n\x7fELF\0\0'],
    ['stdout', 'more'],
    ['stderr', 'done\n'],
  ]);
  expect(parts).toEqual(['logo:\n[stderr]\ndone\n', expect.stringMatching(/^10 bytes of binary stdout/), '']);
});

it('shows text in a legacy encoding, and drops terminal controls', () => {
  const chunks = [
    ['stdout', Buffer.from('café au lait\n', 'latin1')],
    ['stdout', '\x1b[31mred\x1b[0m\x07\n'],
  ];
  expect(transcribe(chunks)).toEqual(['caf\ufffd au lait\nred\n']);
});
