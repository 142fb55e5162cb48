import { textOf } from '@test/support/extraction';
import { docxOf, part, wordParagraph as p, wordRun as r } from '@test/support/office';

const read = (body, related) => textOf(docxOf(body, related));
const style = (id) => `<w:pStyle w:val="${id}"/>`;
const item = (text, level, list = 1) =>
  p(text, `<w:numPr><w:ilvl w:val="${level}"/><w:numId w:val="${list}"/></w:numPr>`);
const level = (number, format, label) =>
  `<w:lvl w:ilvl="${number}"><w:start w:val="1"/><w:numFmt w:val="${format}"/><w:lvlText w:val="${label}"/></w:lvl>`;
const numbering = part(
  'w:numbering',
  `<w:abstractNum w:abstractNumId="0">${level(0, 'decimal', '%1.')}${level(1, 'decimal', '%1.%2')}${level(2, 'lowerRoman', '(%3)')}${level(3, 'bullet', 'o')}</w:abstractNum>
  <w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>
  <w:num w:numId="2"><w:abstractNumId w:val="0"/><w:lvlOverride w:ilvl="0"><w:startOverride w:val="1"/></w:lvlOverride></w:num>`,
);

it('finds headings through their styles, in any language, with their numbers', async () => {
  const styles = part(
    'w:styles',
    `<w:style w:styleId="berschrift2"><w:name w:val="heading 2"/></w:style>
    <w:style w:styleId="Base"><w:pPr><w:outlineLvl w:val="0"/><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr></w:style>
    <w:style w:styleId="Clause"><w:basedOn w:val="Base"/></w:style>`,
  );
  const body = p('Fees', style('Clause')) + p('Berths', style('berschrift2')) + p('# of boats');
  expect(await read(body, { styles, numbering })).toBe('# 1. Fees\n\n## Berths\n\n\\# of boats');
});

it('numbers clauses as Word does, across other paragraphs and anew', async () => {
  const first = item('a', 0) + item('b', 1) + item('c', 2) + item('d', 2) + item('e', 3);
  expect(await read(first + p('Aside') + item('f', 0) + item('g', 1) + item('h', 0, 2), { numbering })).toBe(
    '1. a\n  1.1 b\n    (i) c\n    (ii) d\n      - e\n\nAside\n\n2. f\n  2.1 g\n1. h',
  );
});

it('keeps a table whose cells are merged or hold several paragraphs', async () => {
  const cell = (content, settings = '') => `<w:tc><w:tcPr>${settings}</w:tcPr>${content}</w:tc>`;
  const rows = [
    cell(p('Quay')) + cell(p('Boat')),
    cell(p('North'), '<w:vMerge w:val="restart"/>') + cell(p('Tern') + p('(sold)')),
    cell('<w:p/>', '<w:vMerge/>') + cell(p('Gull')),
  ];
  expect(await read(`<w:tbl>${rows.map((row) => `<w:tr>${row}</w:tr>`).join('')}</w:tbl>`)).toBe(
    '| Quay | Boat |\n| --- | --- |\n| North | Tern; (sold) |\n| North | Gull |',
  );
});

describe('a table that holds another', () => {
  const row = (cells) => `<w:tr>${cells.map((cell) => `<w:tc>${cell}</w:tc>`).join('')}</w:tr>`;
  const table = (...rows) => `<w:tbl>${rows.map(row).join('')}</w:tbl>`;
  const inner = table([p('Boat'), p('Feet')], [p('Tern'), p('30')]);
  const innerText = '| Boat | Feet |\n| --- | --- |\n| Tern | 30 |';

  it('keeps its columns, and the other follows it', async () => {
    expect(await read(table([p('Quay'), p('Boats')], [p('North'), inner]))).toBe(
      `| Quay | Boats |\n| --- | --- |\n| North | [Inner table 1] |\n\nInner table 1:\n\n${innerText}`,
    );
  });

  it('is left out if it is only a frame', async () => {
    expect(await read(table([p('North') + inner]))).toBe(`North\n\n${innerText}`);
  });
});

const math = (text) => `<m:r><m:t>${text}</m:t></m:r>`;
const box = `<w:txbxContent>${p('Boxed')}</w:txbxContent>`;
it.each([
  [
    'a link',
    `<w:hyperlink r:id="hyperlink">${r('Bo')}${r('ok')}</w:hyperlink>`,
    '[Book](https://a.example/?a&b)',
  ],
  [
    'formatting',
    r('10') + r('5', '<w:vertAlign w:val="superscript"/>') + r(' ') + r('&lt;t>', '<w:b/>'),
    '10^5 **<t>**',
  ],
  [
    'tracked changes',
    `${r('At ')}<w:del><w:r><w:delText>six</w:delText></w:r></w:del><w:ins>${r('ten')}</w:ins>`,
    'At ten',
  ],
  [
    'moved text',
    `<w:moveFrom>${r('Go. ')}</w:moveFrom>${r('Stop. ')}<w:moveTo>${r('Go.')}</w:moveTo>`,
    'Stop. Go.',
  ],
  ['hidden text', r('Seen') + r('Unseen', '<w:vanish/>'), 'Seen'],
  ['a field', `${r('Table ')}<w:fldSimple w:instr="SEQ Table">${r('4')}</w:fldSimple>`, 'Table 4'],
  [
    'ruby',
    `<w:r><w:ruby><w:rt>${r('みなと')}</w:rt><w:rubyBase>${r('港')}</w:rubyBase></w:ruby></w:r>`,
    '港',
  ],
  [
    'a checkbox',
    `<w:r><w:fldChar w:fldCharType="begin"><w:ffData><w:checkBox><w:checked/></w:checkBox></w:ffData></w:fldChar></w:r>
    <w:r><w:instrText>FORMCHECKBOX</w:instrText></w:r><w:r><w:fldChar w:fldCharType="end"/></w:r>${r(' Paid')}`,
    '[x] Paid',
  ],
  [
    'an equation',
    `<m:oMath><m:f><m:num>${math('a+b')}</m:num><m:den><m:rad><m:deg/><m:e>${math('7')}</m:e></m:rad></m:den></m:f>${math('=')}<m:sSup><m:e>${math('10')}</m:e><m:sup>${math('5')}</m:sup></m:sSup>${math('2')}</m:oMath>`,
    '(a+b)/(sqrt(7))=10^5 2',
  ],
  [
    'a text box, once',
    `<w:r><mc:AlternateContent><mc:Choice><w:drawing>${box}</w:drawing></mc:Choice><mc:Fallback><w:pict>${box}</w:pict></mc:Fallback></mc:AlternateContent></w:r>${r('Text')}`,
    'Text\n\nBoxed',
  ],
  ['a picture', '<w:r><w:drawing><docPr descr="A map"/><a:blip/></w:drawing></w:r>', '[Picture: A map]'],
])('reads %s', async (_, content, text) => {
  expect(await read(`<w:p>${content}</w:p>`, { hyperlink: 'https://a.example/?a&amp;b' })).toBe(text);
});

it('gives headers, notes and comments after the text', async () => {
  const body = `<w:p>${r('Fees')}<w:r><w:footnoteReference w:id="2"/></w:r><w:r><w:commentReference w:id="0"/></w:r></w:p>`;
  const text = await read(body, {
    header: part('w:hdr', p('Draft')),
    footer: part('w:ftr', p('1')),
    footnotes: part('w:footnotes', `<w:footnote w:id="2">${p('With tax.')}</w:footnote>`),
    comments: part('w:comments', `<w:comment w:id="0" w:initials="AL">${p('Too high?')}</w:comment>`),
  });
  expect(text).toBe(
    'Fees[1][AL1]\n\nPage header: Draft\n\n## Notes\n\n1. With tax.\n\n## Comments\n\nComment [AL1]\n: Too high?',
  );
});
