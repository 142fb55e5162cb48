import { paragraphs, pdfOf, pdfText } from '@test/support/pages';
import { makeTempDir, removeDir } from '@test/support/temp';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ParserPool, parserPool } from './parser-pool';

const resource = (body, contentType = '') => ({
  url: 'https://a.example/a.html',
  contentType,
  bytes: Buffer.from(body),
});
const textOf = async (body, contentType) => (await parserPool.extract(resource(body, contentType))).text;
const latin = (text) => Buffer.from(text, 'latin1');

it('decodes a page by its content type', async () => {
  expect(await textOf(latin('<p>\x93\xfa\x96\x7b'), 'text/html; charset=Shift_JIS')).toBe('日本');
  await expect(textOf('<p>a', 'text/html; charset=iso-2022-kr')).rejects.toThrow('character encoding');
});

it('names the cause when a thread cannot load its code', async () => {
  const dir = makeTempDir();
  const file = join(dir, 'broken.thread.js');
  writeFileSync(file, "require('./missing-reader');");
  const extraction = new ParserPool(undefined, file).extract(resource('a')).finally(() => removeDir(dir));
  await expect(extraction).rejects.toMatchObject({
    message: expect.stringContaining("Cannot find module './missing-reader'"),
  });
});

describe('the kind of file', () => {
  it.each([
    ['a PDF called HTML', pdfOf(pdfText('One'), pdfText('Two')), 'text/html', 'One\n\nTwo'],
    ['HTML called a PDF', '<!DOCTYPE html><p>Log in</p>', 'application/pdf', 'Log in'],
    [
      'JSON called HTML',
      '{"id":12345678901234567890,"a":"<b>"}',
      'text/html',
      '{"id":12345678901234567890,"a":"<b>"}',
    ],
    ['text called HTML', 'one\r\n  two', 'text/html', 'one\n  two'],
    [
      'text that opens with a tag',
      '<p align="center">a</p>\n# B',
      'text/plain',
      '<p align="center">a</p>\n# B',
    ],
    ['a fragment with no type', '<h1>Hi</h1>', '', '# Hi'],
  ])('is seen in %s', async (_kind, body, type, text) => expect(await textOf(body, type)).toBe(text));

  it.each([
    [latin('\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0'), 'binary file (image/png, 18 bytes)'],
    ['%PDF-1.4 and no more', 'PDF is damaged'],
    [pdfOf(''), 'PDF has no text'],
  ])('is named when it cannot be read (%#)', (body, problem) =>
    expect(textOf(body, 'image/png')).rejects.toThrow(problem),
  );
});

describe('a page that costs too much', () => {
  it('is stopped at the deadline', async () => {
    const pool = new ParserPool({ timeoutMs: 300, megabytesPerThread: 512 });
    await expect(pool.extract(resource('<div>'.repeat(500_000)))).rejects.toThrow(/timed out/);
  });

  it('is stopped at the memory cap, and the next page is read', async () => {
    const pool = new ParserPool({ timeoutMs: 50_000, megabytesPerThread: 64 });
    await expect(pool.extract(resource(paragraphs(200_000)))).rejects.toThrow(/out of memory/);
    expect(await pool.extract(resource('next'))).toEqual({ text: 'next' });
  });

  it('is stopped when it inflates outside the heap', async () => {
    const pool = new ParserPool({ timeoutMs: 50_000, megabytesPerThread: 48 });
    await expect(pool.extract(resource(pdfOf(Buffer.alloc(2 ** 29, ' '))))).rejects.toThrow(/out of memory/);
  });
});
