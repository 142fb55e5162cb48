import { failure, openFileCommands } from '@test/support/file-commands';
import { PNG } from '@test/support/pictures';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

let files;
beforeEach(() => (files = openFileCommands()));
afterEach(() => files.close());

async function edit(content, old, replacement) {
  const path = join(files.home, 'a');
  writeFileSync(path, content);
  const result = await files.run('edit', 'a', { old, new: replacement });
  return { ...result, bytes: readFileSync(path), text: readFileSync(path, 'utf8') };
}

describe('file edit', () => {
  it('replaces the one match, and shows the lines around it', async () => {
    expect(await edit('a\nb\nc\nd\ne\nf\ng\n', 'd', '$& $1 \\n')).toMatchObject({
      text: 'a\nb\nc\n$& $1 \\n\ne\nf\ng\n',
      words: 'Edited /workspace/a (21 bytes).',
      outside: '2\tb\n3\tc\n4\t$& $1 \\n\n5\te\n6\tf',
    });
  });

  it.each([
    ['deletes', 'a b', ' b', '', 'a'],
    ['deletes everything', 'a', 'a', '', ''],
    ['finds LF in a CRLF file', 'a\r\nb\r\nc', 'a\nb', 'x\ny', 'x\r\ny\r\nc'],
    ['leaves no CR behind', 'a\r\nb\r\n', '\nb', '', 'a\r\n'],
    ['gives added lines CRLF', 'a\r\nb\r\n', 'a', 'x\ny', 'x\r\ny\r\nb\r\n'],
    ['takes a CR that was typed as meant', 'a\r\nb\r\n', 'a\r\n', 'a\n', 'a\nb\r\n'],
    ['keeps mixed endings', 'a\nb\r\nc\n', 'b\nc', 'x\ny', 'a\nx\r\ny\n'],
    ['finds LF in a CR file', 'a\rb\r', 'a\nb', 'x\ny', 'x\ry\r'],
  ])('%s', async (_, before, old, replacement, after) => {
    expect((await edit(before, old, replacement)).text).toBe(after);
  });

  it.each([
    ['UTF-8 with a mark', (text) => Buffer.from(`\ufeff${text}`)],
    ['UTF-16', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
    ['big-endian UTF-16', (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16()],
    ['Windows-1252', (text) => Buffer.from(text, 'latin1')],
  ])('keeps a file in %s', async (_, encode) => {
    const { bytes, outside } = await edit(encode('Café\r\ncrème\r\nseñor'), 'é\ncrème', 'és\nbrûlée');
    expect(bytes).toEqual(encode('Cafés\r\nbrûlée\r\nseñor'));
    expect(outside).toBe('1\tCafés\n2\tbrûlée\n3\tseñor');
  });

  it('keeps bytes that are no valid text', async () => {
    const around = (text) => Buffer.concat([Buffer.from('é '), Buffer.from([0xff, 0x81]), Buffer.from(text)]);
    expect((await edit(around(' old'), 'old', 'new')).bytes).toEqual(around(' new'));
  });

  it('refuses a character that the encoding lacks', async () => {
    await expect(edit(Buffer.from('Café au lait', 'latin1'), 'lait', '茶')).rejects.toThrow('windows-1252');
  });

  const FILLER = 'unrelated\n'.repeat(10);

  it('changes nothing where several places match, and shows them', async () => {
    const text = `x = 1\n${FILLER}x = 1\n`;
    const result = await edit(text, 'x = 1', 'x = 2');
    expect(result).toMatchObject({ failed: true, text, words: expect.stringContaining('2 times') });
    expect(result.outside).toMatch(/^1\tx = 1\n.*\n.*\n…\n.*\n.*\n12\tx = 1$/);
    expect(await edit('aaa', 'aa', 'b')).toMatchObject({ failed: true, text: 'aaa' });
  });

  it.each([
    ['a slip', 'return totl * 2;'],
    ['other indentation', 'if (ready) {\n    return total * 2;'],
    ['the numbers of file read', '11\tif (ready) {\n12\t\treturn total * 2;'],
  ])('changes nothing after %s, and shows the nearest place', async (_, old) => {
    const text = `${FILLER}if (ready) {\n\treturn total * 2;\n}\n${FILLER}`;
    const result = await edit(text, old, '');
    expect(result).toMatchObject({
      failed: true,
      text,
      outside: expect.stringContaining('12\t\treturn total * 2;'),
    });
    expect(result.outside.split('\n').length).toBeLessThan(8);
  });

  it('shows the place within a very long line', async () => {
    const text = `${'0,'.repeat(5000)}"name":"tide table",${'0,'.repeat(5000)}`;
    expect((await edit(text, '"name": "tide table"', '')).outside).toMatch(
      /^1\t….{0,400}tide table.{0,400}…$/,
    );
    expect((await edit(text, 'tide', 'time')).outside).toContain('time table');
  });

  it('refuses what it cannot edit', async () => {
    await expect(files.run('edit', 'a', { old: 'a', new: '' })).rejects.toMatchObject(failure('not_found'));
    await expect(edit('a', '', 'b')).rejects.toThrow('cannot be empty');
    await expect(edit(PNG, 'PNG', 'GIF')).rejects.toThrow('not a text file');
    await expect(edit('a'.repeat(17 * 2 ** 20), 'a', '')).rejects.toMatchObject(
      failure('too_large', '16 MB'),
    );
  });
});
