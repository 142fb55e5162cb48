import { PAGE_CHARACTERS } from '@world/sdk';
import { createHash } from 'node:crypto';
import { gzipSync } from 'node:zlib';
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

/** The screen as one text, which must not depend on where the chunks end. */
function screenOf(text, sizes = [1, 3, 7, 65_536]) {
  const screens = new Set(sizes.map((size) => transcribe(inChunks(text, size)).join('|')));
  expect([...screens]).toHaveLength(1);
  return [...screens][0];
}

const bar = (word, count) => Array.from({ length: count }, (_, index) => `\r${word} ${index + 1}`).join('');

describe('a line that is redrawn', () => {
  it.each([
    ['carriage returns', 'first\rsecond\rend\n', 'end\n'],
    ['a return after each state', '1 of 3\r2 of 3\r3 of 3\r', '3 of 3\n'],
    ['a return before the line break', '10%\r100%\r\nnext\n', '100%\nnext\n'],
    ['erasing codes', 'working\r\x1b[Kdone\nold\x1b[2K\x1b[1Gnew\ngone\r\x1b[K\n', 'done\nnew\n\n'],
    ['backspaces', 'wait ⠋\b⠙\b⠹\bok\n 9%\b\b\b10%\x1b[3D99%\n', 'wait ok\n99%\n'],
    ['colours', '\r\x1b[32mé 1\x1b[0m\r\x1b[32mé 2\x1b[0m\n', 'é 2\n'],
    [
      'more states than a screen holds',
      `${bar('get', 9000)}\nstale\n${bar('put', 9000)}`,
      'get 9000\nstale\nput 9000\n',
    ],
  ])('shows its last state: %s', (_, text, screen) => expect(screenOf(text)).toBe(screen));

  it.each([
    ['CRLF', 'a\r\n\r\nb\r\n', 'a\r\n\r\nb\r\n'],
    ['CR alone', 'Dear Ann\rIt rains\rBob\r', 'Dear Ann\nIt rains\nBob\n'],
    ['a table with CR alone', 'day,mm\r1,4\r2,6', 'day,mm\n1,4\n2,6\n'],
  ])('is not seen in text whose lines end in %s', (_, text, screen) => expect(screenOf(text)).toBe(screen));

  it('is not seen in a long table with CR alone', () => {
    expect(screenOf(`day,mm\r${'1,4\r'.repeat(50_000)}2,6\r`, [999, 65_536])).toMatch(
      /^day,mm\n1,4\n[^]*omitted[^]*\n2,6\n$/,
    );
  });

  it('is one line in the tail and on stderr too', () => {
    const parts = transcribe([
      ['stdout', `${'line\n'.repeat(5000)}warning\n${bar('get', 5000)}\n`],
      ['stderr', bar('put', 5000)],
    ]);
    expect(parts.at(-1)).toMatch(/line\nwarning\nget 5000\n\[stderr]\nput 5000\n$/);
  });
});

describe('a NUL', () => {
  it('is marked in text', () => {
    expect(screenOf('one\nkey\0value\nthree\n')).toBe('one\nkey␀value\nthree\n');
    expect(screenOf('./a\0./b\0./é\0')).toBe('./a␀./b␀./é␀\n');
  });

  const noise = Buffer.concat(
    Array.from({ length: 5000 }, (_, index) => createHash('sha256').update(`${index}`).digest()),
  );

  it.each([
    ['zeros', Buffer.alloc(100_000)],
    ['noise', Buffer.concat([noise, Buffer.of(0)])],
    ['a small archive', gzipSync('hello')],
    ['UTF-16', Buffer.from('a line of text', 'utf16le')],
  ])('does not hide the text after %s', (_, bytes) => {
    const text = Buffer.concat([Buffer.from('before\n'), bytes, Buffer.from('after\n')]);
    expect(screenOf(text, [4096, 65_536])).toMatch(
      new RegExp(`^before\n\\|${bytes.length} bytes of binary stdout[^|]*\\|after\n$`),
    );
  });

  it('stays on one screen when text and binary data take turns', () => {
    const chunks = Array.from({ length: 2000 }, (_, index) => ['stdout', index % 2 ? 'text\n' : '\0\0\0\0']);
    expect(transcribe(chunks).join('').length).toBeLessThan(PAGE_CHARACTERS);
  });
});

describe('while the command runs', () => {
  let screen, transcript;
  const print = (text) => transcript.add('stdout', Buffer.from(text));

  beforeEach(() => {
    jest.useFakeTimers();
    screen = '';
    const append = (text) => (screen += text);
    transcript = new Transcript({ output: append, layout: append, note: (text) => append(`[${text}]\n`) });
  });
  afterEach(() => jest.useRealTimers());

  it('shows lines at once, a prompt after a moment, and no state of a progress bar', () => {
    print('line\nName: ');
    expect(screen).toBe('line\n');
    jest.runAllTimers();
    expect(screen).toBe('line\nName: ');
    print('\r1%');
    jest.runAllTimers();
    print('\r2%\n');
    expect(screen).toBe('line\nName: \n2%\n');
  });

  it('tells what the end would add, and changes nothing', () => {
    print(`${'line\n'.repeat(5000)}\r41%`);
    const head = screen;
    expect(transcript.rest()).toMatch(/^\[\d+ lines .*omitted.*]\n(line\n)+41%\n$/);
    print('\r42%');
    const rest = transcript.rest();
    expect(screen).toBe(head);
    transcript.end();
    expect(screen).toBe(head + rest);
  });
});
