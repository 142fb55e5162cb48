import { textOf } from '@test/support/extraction';
import { part, pptxOf, shapeTree, slideShape as shape } from '@test/support/office';

const run = (text, settings = '') => `<a:r><a:rPr>${settings}</a:rPr><a:t>${text}</a:t></a:r>`;
const frame = (content) =>
  `<p:graphicFrame><a:graphic><a:graphicData>${content}</a:graphicData></a:graphic></p:graphicFrame>`;
const read = async (shapes, related) =>
  (await textOf(pptxOf({ shapes, related }))).replace('## Slide 1\n\n', '');

it('gives the slides in their shown order, with titles and notes, and a footer once', async () => {
  const margin = shape('ftr', 'Draft') + shape('sldNum', '7');
  const notesSlide = part('p:notes', shapeTree(shape('body', 'Speak slowly') + shape('sldNum', '7')));
  const slides = pptxOf(
    { shapes: shape('subTitle', 'A plan') + shape('ctrTitle', 'Ferries') + margin },
    { shapes: shape('title', 'Costs') + margin, attributes: 'show="0"', related: { notesSlide } },
  );
  expect(await textOf(slides)).toBe(
    '## Slide 1: Ferries\n\nA plan\n\nDraft\n\n## Slide 2 (hidden): Costs\n\nNotes: Speak slowly',
  );
});

it('reads bullets, numbers, links and groups', async () => {
  const numbered = '<a:pPr lvl="1"><a:buAutoNum/></a:pPr>';
  const link = '<a:hlinkClick r:id="hyperlink"/>';
  const list = shape('body', 'Steps', numbered + run('Pay'), numbered + run('Bo', link) + run('ok', link));
  expect(
    await read(`${list}<p:grpSp><p:grpSp>${shape('', 'Label')}</p:grpSp></p:grpSp>`, {
      hyperlink: 'https://a.example/',
    }),
  ).toBe('- Steps\n  1. Pay\n  2. [Book](https://a.example/)\n\nLabel');
});

it('reads a table with a merged cell', async () => {
  const cell = (text) => `<a:tc vMerge="${text ? 0 : 1}"><a:txBody><a:p>${run(text)}</a:p></a:txBody></a:tc>`;
  const rows = [
    ['Quay', 'Fee'],
    ['North', '4'],
    ['', '5'],
  ].map((row) => `<a:tr>${row.map(cell).join('')}</a:tr>`);
  expect(await read(frame(`<a:tbl>${rows.join('')}</a:tbl>`))).toBe(
    '| Quay | Fee |\n| --- | --- |\n| North | 4 |\n| North | 5 |',
  );
});

it('reads the data of a chart, and the words of a diagram', async () => {
  const point = (value) => `<pt idx="0"><v>${value}</v></pt>`;
  const series = `<ser><tx>${point('Cars')}</tx><cat>${point('May')}</cat><val><formatCode>0%</formatCode>${point(0.4)}</val></ser>`;
  const node = (text) => `<pt><t><a:p>${run(text)}</a:p></t></pt>`;
  const related = {
    chart: part('chartSpace', `<chart><title><a:p>${run('Load')}</a:p></title>${series}</chart>`),
    diagramData: part('dataModel', `<ptLst><pt/>${node('Plan')}${node('Sail')}</ptLst>`),
  };
  expect(await read(frame('<chart r:id="chart"/>') + frame('<relIds r:dm="diagramData"/>'), related)).toBe(
    'Chart: Load\n\n|  | Cars |\n| --- | --- |\n| May | 40% |\n\nDiagram: Plan; Sail',
  );
});
