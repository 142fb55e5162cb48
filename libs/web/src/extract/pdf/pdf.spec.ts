import { extractionOf, textOf } from '@test/support/extraction';
import { pdfOf, pdfText, pdfWith } from '@test/support/pages';

it.each([
  ['Japan1', '90ms-RKSJ-H', '93fa967b', '日本'],
  ['Japan1', 'UniJIS-UCS2-V', '65e5672c', '日本'],
  ['Japan1', 'UniJIS-UCS2-V', '300c65e53001672c3002300d', '「日、本。」'],
  ['Japan1', 'EUC-H', 'c6fccbdc', '日本'],
  ['GB1', 'GBK-EUC-H', 'd6d0cec4', '中文'],
  ['CNS1', 'ETen-B5-H', 'a4a4a4e5', '中文'],
  ['GB1', 'UniGB-UCS2-H', '56fe4e66', '图书'],
  ['CNS1', 'UniGB-UCS2-H', '571666f8', '圖書'],
  ['Korea1', 'KSCms-UHC-H', 'c7d1b1b9', '한국'],
])('reads a font of %s that names the map %s', async (ordering, map, codes, text) => {
  const descendant = `<</Type/Font/Subtype/CIDFontType0/BaseFont/A/CIDSystemInfo<</Registry(Adobe)/Ordering (${ordering})/Supplement 2>>/FontDescriptor<</FontName/A/Flags 6>>>>`;
  const font = `/Subtype/Type0/BaseFont/A/DescendantFonts[${descendant}]/Encoding /${map}`;
  expect(await textOf(pdfWith({ font }, `BT /F 12 Tf 50 700 Td <${codes}> Tj ET`))).toBe(text);
});

describe('a form', () => {
  const field = (x, y, width, entries) =>
    `/Subtype/Widget/Rect[${x} ${y - 3} ${x + width} ${y + 12}]${entries}`;
  const text = (x, y, value, more = '') => field(x, y, 100, `/FT/Tx/T(f${x}${y})/V(${value})${more}`);
  const box = (x, state, value, flags = 0) =>
    field(
      x,
      700,
      12,
      `/FT/Btn/Ff ${flags}/T(b)/Parent<</V/${value}>>/V/${value}/AP<</N<</${state} 100 0 R>>>>`,
    );
  const read = (annotations, ...labels) =>
    textOf(
      pdfWith(
        { annotations, more: ['<</Length 0>>stream\n\nendstream'] },
        labels.map((label) => pdfText(...label)).join(''),
      ),
    );

  it('has its values after the labels to their left', async () => {
    const fields = [text(200, 680, 'Bo'), text(200, 700, 'Tern'), text(200, 660, '')];
    expect(await read(fields, ['Boat:'], ['Owner', 50, 680], ['Port', 50, 660])).toBe(
      'Boat: Tern\nOwner Bo\nPort',
    );
  });

  it('has its values after the labels above them', async () => {
    expect(await read([text(50, 684, 'Oban'), text(250, 684, 'PA34')], ['Town'], ['Code', 250])).toBe(
      'Town Oban Code PA34',
    );
  });

  it('shows which boxes are ticked and which button is chosen', async () => {
    expect(await read([box(34, 'Yes', 'Yes'), box(290, 'Yes', 'Off')], ['Paid'], ['Pets', 250])).toBe(
      '[x] Paid Pets [ ]',
    );
    expect(await read([box(34, 'S', 'L', 32768), box(134, 'L', 'L', 32768)], ['Small'], ['Large', 150])).toBe(
      '[ ] Small [x] Large',
    );
  });

  it('shows a choice by its words', async () => {
    expect(
      await read([field(100, 700, 90, '/FT/Ch/T(q)/V(n)/Opt[[(n)(North)][(s)(South)]]')], ['Quay']),
    ).toBe('Quay North');
  });

  it('names a field that has no label, and leaves out a hidden one', async () => {
    expect(await read([text(50, 100, 'None', '/TU(Remarks)'), text(50, 50, 'x', '/F 2')], ['Form'])).toBe(
      'Form\nRemarks: None',
    );
  });

  it('has what was typed onto the page, and comments', async () => {
    const notes = [
      '/Subtype/FreeText/Rect[0 90 9 99]/Contents(Approved)',
      '/Subtype/Text/Rect[0 0 9 9]/Contents(Why?)',
    ];
    expect(await read(notes, ['Form'])).toBe('Form\nApproved\n[Comment: Why?]');
  });
});

it('makes headings of bookmarks, and anchors of pages and named places', async () => {
  const catalog = '/Outlines<</First 100 0 R>>/Dests<</late[6 0 R/XYZ 0 612 0]>>';
  const more = ['<</Title(Fares)/Dest[4 0 R/Fit]/First 101 0 R>>', '<</Title(At night)/Dest/late>>'];
  const { text, anchors, isMarkdown } = await extractionOf(
    pdfWith(
      { catalog, more },
      pdfText('1. Fares') + pdfText('# of seats', 50, 600),
      pdfText('Day') + pdfText('Double', 50, 600),
    ),
  );
  expect([text, isMarkdown]).toEqual(['# 1. Fares\n\\# of seats\n\nDay\n## At night\nDouble', true]);
  expect(Object.fromEntries(anchors)).toEqual({
    'page=1': 0,
    'page=2': text.indexOf('Day'),
    late: text.indexOf('## At'),
  });
});

it('leaves the text of a PDF without bookmarks as it is', async () => {
  expect(await extractionOf(pdfOf(pdfText('# of seats')))).toMatchObject({
    text: '# of seats',
    isMarkdown: false,
  });
});

it('says which pages have no text', async () => {
  expect(await textOf(pdfOf('', pdfText('One'), '', ''))).toBe(
    '[Pages 1, 3-4 of the PDF have no text. They may be scans, or blank.]\n\nOne',
  );
});
