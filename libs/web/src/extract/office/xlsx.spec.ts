import { textOf } from '@test/support/extraction';
import { part, sheetRows, xlsxOf } from '@test/support/office';

const cell = (attributes, xml) => ({ attributes, xml });
const read = async (sheet, more) => (await textOf(xlsxOf([sheet], more))).replace('## Sheet\n\n', '');
const table = (head, ...rows) =>
  [head, head.replace(/[^|]+/g, ' --- ').trim(), ...rows].map((row) => `| ${row} |`).join('\n');
const styles = part(
  'styleSheet',
  '<cellXfs><xf numFmtId="0"/><xf numFmtId="14"/><xf numFmtId="57"/></cellXfs>',
);

it('gives each sheet under its name, and marks a hidden one', async () => {
  const sheets = [
    {
      name: 'Fares &amp; fees',
      xml: sheetRows([
        ['Route', 'Fare'],
        ['A|B\nC', 4],
      ]),
    },
    { name: 'Old', state: 'veryHidden', xml: sheetRows([]) },
  ];
  expect(await textOf(xlsxOf(sheets))).toBe(
    `## Fares & fees\n\n${table('Route | Fare', 'A\\|B C | 4')}\n\n## Old (hidden sheet)\n\n(empty)`,
  );
});

it.each([
  ['a date', cell('s="1"', '<v>46085</v>'), '2026-03-04'],
  ['a date in a Japanese format', cell('s="2"', '<v>46085</v>'), '2026-03-04'],
  ['a date from 1904', cell('s="1"', '<v>44623</v>'), '2026-03-04', '<workbookPr date1904="1"/>'],
  ['a date as text', cell('t="d"', '<v>2026-03-04T00:00:00</v>'), '2026-03-04'],
  ['a formula', cell('', '<f>1-1</f><v>0</v>'), '0'],
  ['a formula with no value', cell('', '<f>1+1</f><v/>'), '=1+1 (no saved value)'],
  [
    'a formula left to be calculated',
    cell('', '<f>1+1</f><v>0</v>'),
    '=1+1 (no saved value)',
    '<calcPr fullCalcOnLoad="1"/>',
  ],
  ['an error', cell('t="e"', '<f>1/0</f><v>#DIV/0!</v>'), '#DIV/0!'],
  ['a truth value', cell('t="b"', '<v>0</v>'), 'FALSE'],
  ['digits as text', '007', '007'],
  ['rich text', cell('t="s"', '<v>0</v>'), 'High tide'],
  [
    'a link by formula',
    cell('t="str"', '<f>HYPERLINK("https://a.example/","A")</f><v>A</v>'),
    '[A](https://a.example/)',
  ],
])('reads %s', async (_, value, text, settings = '') => {
  const sharedStrings = part(
    'sst',
    '<si><r><t>High_x000D_</t></r><r><t>tide</t></r><rPh><t>hai</t></rPh></si>',
  );
  expect(await read(sheetRows([[value]]), { styles, sharedStrings, settings })).toBe(text);
});

it('puts titles above the table, drops empty rows and columns, and repeats a merged cell', async () => {
  const rows = [
    ['Fares'],
    [],
    [null, 'Quay', null, 'Fare'],
    [null, 'North', null, 4],
    [null, null, null, 5],
    [],
    [null, 'South', null, 6],
    [],
    ['From the office'],
  ];
  const merges = '<mergeCells><mergeCell ref="A1:D2"/><mergeCell ref="B4:B5"/></mergeCells>';
  expect(await read(sheetRows(rows) + merges)).toBe(
    `Fares\n\n${table('Quay | Fare', 'North | 4', 'North | 5', 'South | 6')}\n\nFrom the office`,
  );
});

it('parts the tables of one sheet, and the notes above a wider one', async () => {
  const rows = [['By', 'Ann'], [], ['A', 'B', 'C'], [1, 2, 3], [], ['Crew'], [], ['Name', 'Age'], ['Bo', 40]];
  expect(await read(sheetRows(rows))).toBe(
    [table('By | Ann'), table('A | B | C', '1 | 2 | 3'), 'Crew', table('Name | Age', 'Bo | 40')].join('\n\n'),
  );
});

it('joins a header of two rows, below a pair that is no part of it', async () => {
  const rows = [
    ['By', 'Ann'],
    ['Quay', 'Summer'],
    [null, 'Cars', 'Vans'],
    ['North', 4, 5],
  ];
  const merges = '<mergeCells><mergeCell ref="A2:A3"/><mergeCell ref="B2:C2"/></mergeCells>';
  expect(await read(sheetRows(rows) + merges)).toBe(
    `By Ann\n\n${table('Quay | Summer Cars | Summer Vans', 'North | 4 | 5')}`,
  );
});

it('spends nothing on the space before a far-off cell', async () => {
  const far = '<row r="1048576"><c r="XFD1048576"><v>9</v></c></row></sheetData>';
  expect(
    await read(
      sheetRows([
        ['A', 'B'],
        [1, 2],
      ]).replace('</sheetData>', far),
    ),
  ).toBe(`${table('A | B', '1 | 2')}\n\n9`);
});

it('lists scattered cells by their places', async () => {
  const letters = (index) => String.fromCharCode(65 + Math.floor(index / 26), 65 + (index % 26));
  const row = (index) => `<row><c><v>0</v></c><c r="${letters(index)}${index + 1}"><v>1</v></c></row>`;
  const text = await read(
    `<sheetData>${Array.from({ length: 200 }, (_, index) => row(index)).join('')}</sheetData>`,
  );
  expect(text.split('\n').slice(0, 2)).toEqual(['A1: 0; AA1: 1', 'A2: 0; AB2: 1']);
});

it('reads links, text boxes and comments', async () => {
  const related = {
    hyperlink: 'https://a.example/',
    drawing: part('wsDr', '<txBody><a:p><a:r><a:t>Draft</a:t></a:r></a:p></txBody>'),
    comments: part(
      'comments',
      '<commentList><comment ref="A1"><text><t>Moved</t></text></comment></commentList>',
    ),
  };
  const xml = `${sheetRows([['Site']])}<hyperlinks><hyperlink ref="A1" r:id="hyperlink"/></hyperlinks>`;
  expect(await read({ xml, related })).toBe('[Site](https://a.example/)\n\nDraft\n\nComment on A1: Moved');
});

it('reads 50,000 rows', async () => {
  const lines = (
    await read(sheetRows(Array.from({ length: 50_000 }, (_, index) => [`r${index}`, index])))
  ).split('\n');
  expect([lines.length, lines.at(-1)]).toEqual([50_001, '| r49999 | 49999 |']);
});

it('refuses a long string that is shared until the text is huge', async () => {
  const sharedStrings = part('sst', `<si><t>${'a'.repeat(32_000)}</t></si>`);
  const rows = Array.from({ length: 1000 }, () => [cell('t="s"', '<v>0</v>')]);
  await expect(read(sheetRows(rows), { sharedStrings })).rejects.toThrow('more than 30,000,000 characters');
});
