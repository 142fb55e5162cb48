import { extractionOf, textOf } from '@test/support/extraction';
import { compoundFileOf, docxOf, wordParagraph, zipOf } from '@test/support/office';

const docx = docxOf(wordParagraph('High tide'), {}, 0);
/** The sizes that an archive states for its entries. */
function withSizes(zip, size) {
  const copy = Buffer.from(zip);
  for (let at = -1; (at = copy.indexOf('PK\x01\x02', at + 1)) >= 0;) copy.writeUInt32LE(size, at + 24);
  return copy;
}

it('knows an Office file by its content', async () => {
  expect(await extractionOf(docx, { contentType: 'text/html' })).toEqual({
    text: 'High tide',
    isMarkdown: true,
  });
});

it('refuses an archive that unpacks to too much, whatever sizes it states', async () => {
  await expect(textOf(withSizes(docx, 2 ** 30))).rejects.toThrow('unpacks to more than 200 MB');
  const bomb = zipOf({ 'word/document.xml': Buffer.alloc(201 * 2 ** 20, ' ') });
  await expect(textOf(withSizes(bomb, 100))).rejects.toThrow('unpacks to more than 200 MB');
});

it.each([
  ['needs a password', compoundFileOf('EncryptionInfo', 'EncryptedPackage')],
  ['archive is cut off', docx.subarray(0, 400)],
  ['fails its checksum', Buffer.from(docx.toString('latin1').replace('High', 'Huge'), 'latin1')],
  ['XML is broken', docxOf('<w:p><w:r></w:p>')],
  ['XML is broken', zipOf({ 'word/document.xml': '<w:document><w:body><w:p/>' })],
  ['nested too deeply', docxOf('<w:p>'.repeat(300))],
  ['more than 1,000,000 XML elements', docxOf('<w:p/>'.repeat(1_000_001))],
  [
    'a sheet is missing',
    zipOf({ 'xl/workbook.xml': '<workbook><sheets><sheet name="A"/></sheets></workbook>' }),
  ],
  ['more than 20,000,000 characters', docxOf(wordParagraph('a'.repeat(20_000_001)))],
  ['has no text', docxOf('<w:p/>')],
])('names the cause: %s', (cause, file) => expect(textOf(file)).rejects.toThrow(cause));

it.each([
  ['old binary format (.doc)', compoundFileOf('WordDocument', 'Workbook')],
  ['old binary format (.xls)', compoundFileOf('Workbook')],
  ['old binary format (.ppt)', compoundFileOf('PowerPoint Document')],
  ['binary file', zipOf({ 'word/list.txt': 'High tide. '.repeat(500) }, 0)],
])('calls it binary, so that it can still be saved: %s', (kind, file) =>
  expect(textOf(file)).rejects.toMatchObject({ code: 'binary', message: expect.stringContaining(kind) }),
);

it('expands no entity that a file declares', async () => {
  const xml = `<!DOCTYPE d [<!ENTITY a "expanded">]><w:document><w:body>${wordParagraph('&a;')}</w:body></w:document>`;
  expect(await textOf(zipOf({ 'word/document.xml': xml }))).toBe('&a;');
});
