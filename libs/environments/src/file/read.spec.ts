import { failure, openFileCommands } from '@test/support/file-commands';
import { writeFiles } from '@test/support/files';
import { compoundFileOf, docxOf, sheetRows, wordParagraph, xlsxOf, zipOf } from '@test/support/office';
import { pdfOf, pdfText } from '@test/support/pages';
import { PNG } from '@test/support/pictures';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

let files;
beforeEach(() => (files = openFileCommands()));
afterEach(() => files.close());

const save = (content, name = 'a') => writeFileSync(join(files.home, name), content);
const read = (flags) => files.run('read', 'a', flags);
const pipe = (flags) => files.pipe('read', 'a', flags);
const linesUpTo = (count) => Array.from({ length: count }, (_, index) => `line ${index + 1}\n`).join('');

async function allPages() {
  const pages = [await read()];
  while (pages.at(-1).hints.length > 0) pages.push(await read({ page: `${pages.length + 1}` }));
  return pages;
}

describe('file read', () => {
  it('numbers the lines, as outside text', async () => {
    save('one\n\nthree');
    expect(await read()).toMatchObject({
      words: '/workspace/a: lines 1-3 of 3',
      outside: '1\tone\n2\t\n3\tthree',
    });
  });

  it.each([
    ['2-3', [2, 3]],
    ['2', [2]],
    ['3-', [3, 4]],
    ['4-99', [4]],
  ])('takes --lines %s', async (lines, numbers) => {
    save(linesUpTo(4));
    expect((await read({ lines })).outside).toBe(numbers.map((n) => `${n}\tline ${n}`).join('\n'));
    expect(`${await pipe({ lines })}`).toBe(numbers.map((n) => `line ${n}\n`).join(''));
  });

  it.each([
    [{ lines: '0' }, 'counted from 1'],
    [{ lines: '3-2' }, '--lines takes'],
    [{ lines: '5' }, 'ends at line 4'],
    [{ page: '2' }, 'ends at page 1'],
    [{ find: ' ' }, 'needs the words'],
    [{ raw: 'true', lines: '1' }, 'whole file'],
  ])('refuses %j', async (flags, message) => {
    save(linesUpTo(4));
    await expect(read(flags)).rejects.toThrow(message);
  });

  it('finds the lines with all the words, in any case and order', async () => {
    save('High tide\r\nlow tide\r\nthe TIDE is high\r\n');
    expect((await read({ find: 'tide high' })).outside).toBe('1\tHigh tide\n3\tthe TIDE is high');
    expect(`${await pipe({ find: 'tide high', lines: '2-' })}`).toBe('the TIDE is high\r\n');
    expect(await read({ find: '.*' })).toMatchObject({
      words: expect.stringMatching(/^No line/),
      outside: '',
    });
  });

  it('pages by whole lines, and loses none', async () => {
    save(linesUpTo(2000));
    const pages = await allPages();
    expect(pages[0].words).toMatch(/lines 1-\d+ of 2000, page 1 of 4$/);
    expect(pages[0].hints).toEqual(['file read /workspace/a --page 2']);
    expect(pages.map(({ outside }) => `${outside.replace(/^\d+\t/gm, '')}\n`).join('')).toBe(linesUpTo(2000));
  });

  it('carries a long line over pages, and shows only the part around a match', async () => {
    const line = `a${'😀'.repeat(9000)} needle ${'z'.repeat(9000)}`;
    save(line);
    const pieces = (await allPages()).map(({ outside }) => outside.replace(/^1\+?\t/, ''));
    expect(pieces.join('')).toBe(line);
    expect(pieces.every((piece) => piece.isWellFormed())).toBe(true);
    expect((await read({ find: 'needle' })).outside).toMatch(/^1\t…😀+ needle z{1,400}…$/u);
  });

  it('reads past a huge line, says that it was not all searched, and pipes all of it', async () => {
    const huge = `${'x'.repeat(9 * 2 ** 20)} needle\n`;
    save(`first\n${huge}last`);
    expect((await read()).words).toBe('/workspace/a: lines 1-2 of a 9 MB file, page 1 and more follow');
    expect((await read({ lines: '3' })).outside).toBe('3\tlast');
    expect((await read({ find: 'needle' })).notice).toBe('Only the first 8 MB of line 2 were searched.');
    await expect(pipe({ find: 'needle' })).rejects.toMatchObject(failure('too_large'));
    expect((await pipe({ lines: '2-' })).equals(Buffer.from(`${huge}last`))).toBe(true);
  });

  const TEXT = 'Café crème\r\nnaïve señor\r\n';
  it.each([
    ['UTF-8 with a mark', Buffer.from(`\ufeff${TEXT}`)],
    ['lines that end in CR', Buffer.from(TEXT.replaceAll('\n', ''))],
  ])('reads %s, and pipes its exact bytes', async (_, bytes) => {
    save(bytes);
    expect((await read()).outside).toBe('1\tCafé crème\n2\tnaïve señor');
    expect(await pipe()).toEqual(bytes);
    expect(Buffer.concat([await pipe({ find: 'CAFÉ' }), await pipe({ lines: '2' })])).toEqual(bytes);
  });

  it.each([
    ['UTF-16', Buffer.from(`\ufeff${TEXT}`, 'utf16le')],
    ['UTF-16 with no mark', Buffer.from(TEXT, 'utf16le')],
    ['big-endian UTF-16', Buffer.from(`\ufeff${TEXT}`, 'utf16le').swap16()],
    ['Windows-1252', Buffer.from(TEXT, 'latin1')],
  ])('reads %s, pipes it as UTF-8 unless told not to, and appends in kind', async (_, bytes) => {
    save(bytes);
    expect((await read()).outside).toBe('1\tCafé crème\n2\tnaïve señor');
    expect(`${await pipe()}`).toBe(TEXT);
    expect(`${await pipe({ find: 'CAFÉ' })}${await pipe({ lines: '2' })}`).toBe(TEXT);
    expect(await pipe({ raw: 'true' })).toEqual(bytes);
    await files.run('write', 'a', { text: 'Öl', append: 'true' });
    expect(`${await pipe()}`).toBe(`${TEXT}Öl`);
  });

  it.each(['utf8', 'latin1'])('reads %s that first shows far into a file', async (encoding) => {
    save(Buffer.from(`${linesUpTo(40_000)}Café\n`, encoding));
    expect((await read({ lines: '40001' })).outside).toBe('40001\tCafé');
  });

  it('is not misled by a character that is cut where a read ends', async () => {
    save(`${'a'.repeat(2 ** 18 - 1)}é\nCafé`);
    expect((await read({ lines: '2' })).outside).toBe('2\tCafé');
  });

  it('is not misled by a stray NUL', async () => {
    save('Tide notes\nThe café opens at six — “early”.\0\nLast line\n');
    expect((await read({ lines: '3' })).outside).toBe('3\tLast line');
  });

  it('shows the source of a page', async () => {
    save('<!doctype html><p>Hi</p>');
    expect((await read()).outside).toBe('1\t<!doctype html><p>Hi</p>');
  });

  it("reads a PDF's text, and its bytes with --raw", async () => {
    const pdf = pdfOf(pdfText('High tide'));
    save(pdf);
    expect((await read()).outside).toBe('1\tHigh tide');
    expect(`${await pipe()}`).toBe('High tide\n');
    expect(await pipe({ raw: 'true' })).toEqual(Buffer.from(pdf));
    save('%PDF-1.4 and no more');
    await expect(read()).rejects.toThrow('damaged');
  });

  it('reads an Office file, even one that is not compressed, and does not edit it', async () => {
    const docx = docxOf(
      wordParagraph('Tides', '<w:pStyle w:val="Heading1"/>') + wordParagraph('High tide'),
      {},
      0,
    );
    save(docx);
    expect((await read()).outside).toBe('1\t# Tides\n2\t\n3\tHigh tide');
    expect((await read({ find: 'tide high' })).outside).toBe('3\tHigh tide');
    expect(`${await pipe({ lines: '1-' })}`).toBe('# Tides\n\nHigh tide\n');
    await expect(files.run('edit', 'a', { old: 'High', new: 'Low' })).rejects.toThrow('not a text file');
  });

  it.each([
    ['whole', xlsxOf([sheetRows([['Quay']])])],
    ['cut off', xlsxOf([sheetRows([['Quay']])]).subarray(0, 300)],
    ['locked', compoundFileOf('EncryptedPackage')],
  ])('pipes the bytes of an Office file that is %s', async (_, bytes) => {
    save(bytes);
    expect(await pipe()).toEqual(bytes);
  });

  it("shows the rows that it finds in a sheet under their table's header", async () => {
    save(
      xlsxOf([
        sheetRows([
          ['Quay', 'Fee'],
          ['North', 4],
          ['South', 5],
          ['North', 6],
        ]),
      ]),
    );
    expect((await read({ find: 'north' })).outside).toBe(
      '3\t| Quay | Fee |\n5\t| North | 4 |\n7\t| North | 6 |',
    );
    expect((await read({ find: 'north' })).words).toBe('/workspace/a: matches in lines 5-7 of 7');
    expect(`${await pipe({ find: 'south' })}`).toBe('| South | 5 |\n');
  });

  it('shows the nearest passages of a document in which no line holds all the words', async () => {
    save(
      docxOf(
        wordParagraph('Fees', '<w:pStyle w:val="Heading1"/>') +
          wordParagraph('None.') +
          wordParagraph('Tides', '<w:pStyle w:val="Heading1"/>') +
          wordParagraph('High water is at six.'),
      ),
    );
    expect(await read({ find: 'when is high water' })).toMatchObject({
      words: expect.stringMatching(/^No line/),
      outside: '[line 7] Tides\nHigh water is at six.',
    });
    expect((await read({ find: 'lighthouse' })).outside).toBe('');
    expect(await pipe({ find: 'when is high water' })).toHaveLength(0);
  });

  it('says why an Office file cannot be read', async () => {
    save(compoundFileOf('EncryptedPackage'));
    await expect(read()).rejects.toThrow('needs a password');
    save(Buffer.concat([docxOf(''), Buffer.alloc(50 * 2 ** 20)]));
    await expect(read()).rejects.toMatchObject(
      failure('too_large', 'an Office file is read only up to 50 MB'),
    );
  });

  it("shows a feed's entries, and keeps its source for lines, pipes and edits", async () => {
    const item = '<item><title>Gale</title><link>/gale</link></item>';
    const feed = `<rss version="2.0"><channel><title>News</title><link>https://a.example/</link>\n${item}\n</channel></rss>`;
    save(feed);
    expect(await read()).toMatchObject({
      outside: '# News\nhttps://a.example/\n\n## Gale\nhttps://a.example/gale',
      hints: ['file read /workspace/a --lines "1-"'],
    });
    expect((await read({ lines: '2' })).outside).toBe(`2\t${item}`);
    expect((await read({ find: 'gale' })).outside).toBe(`2\t${item}`);
    expect((await read({ raw: 'true' })).outside).toContain(`2\t${item}`);
    await files.run('edit', 'a', { old: '>Gale<', new: '>Calm<' });
    expect(`${await pipe()}`).toBe(feed.replace('Gale', 'Calm'));
  });

  it('pages a long feed', async () => {
    const items = Array.from({ length: 1000 }, (_, index) => `<item><title>Entry ${index}</title></item>`);
    save(`<rss version="2.0"><channel>${items.join('')}</channel></rss>`);
    expect((await read()).hints[0]).toBe('file read /workspace/a --page 2');
    expect((await read({ page: '2' })).outside).toMatch(/## Entry 999$/);
    await expect(read({ page: '3' })).rejects.toThrow('ends at page 2');
  });

  it.each([
    ['a zip archive', zipOf({ 'notes.txt': 'High tide. '.repeat(500) }, 0)],
    ['an Office file of the older kind', compoundFileOf('WordDocument')],
    ['a PNG picture', PNG],
    ['a binary file', Buffer.from(Array.from({ length: 512 }, (_, index) => index % 256))],
  ])('describes %s, and pipes its bytes', async (kind, bytes) => {
    save(bytes);
    expect(await read()).toMatchObject({
      words: expect.stringContaining(kind),
      hints: ['file share /workspace/a'],
    });
    expect(await pipe()).toEqual(bytes);
    await expect(pipe({ lines: '1' })).rejects.toThrow('no lines');
  });

  it('tells an empty file, a folder and nothing apart', async () => {
    await expect(read()).rejects.toMatchObject(failure('not_found', '/workspace/a'));
    await expect(files.run('read', '.')).rejects.toMatchObject(failure('is_folder'));
    save('');
    expect((await read()).words).toBe('/workspace/a is empty.');
    expect(await pipe()).toHaveLength(0);
  });
});

describe('file list', () => {
  it('shows names as outside text, and pipes one name a line', async () => {
    writeFiles(files.home, { 'b.txt': 'abc', 'a/c': '', 'two\nlines': '' });
    symlinkSync('b.txt', join(files.home, 'link'));
    const { words, outside } = await files.run('list');
    expect(words).toBe('/workspace: 4 entries');
    expect(outside.replace(/ {2}\d{4}-.* UTC/g, '')).toBe(
      'a/  folder\nb.txt  3 bytes\nlink  link\n"two\\nlines"  0 bytes',
    );
    expect(`${await files.pipe('list')}`).toBe('a\nb.txt\nlink\n"two\\nlines"\n');
    expect(JSON.parse(await files.pipe('list', 'b.txt', { json: 'true' }))).toEqual({
      data: [{ name: 'b.txt', type: 'file', size: 3, modified: expect.stringMatching(/^\d{4}-.*Z$/) }],
    });
  });

  it('pages a screen, but not a pipe', async () => {
    for (let index = 0; index < 150; index++) save('', `${index}`);
    expect((await files.run('list')).hints).toEqual(['file list /workspace --page 2']);
    expect((await files.run('list', '', { page: '2' })).outside.split('\n')).toHaveLength(50);
    expect(JSON.parse(await files.pipe('list', '', { json: 'true' })).data).toHaveLength(150);
  });

  it('tells an empty folder from none', async () => {
    mkdirSync(join(files.home, 'a'));
    expect((await files.run('list', 'a')).words).toBe('/workspace/a is empty.');
    await expect(files.run('list', 'b')).rejects.toMatchObject(failure('not_found'));
  });
});
