import {
  compoundFileOf,
  docxOf,
  pptxOf,
  sheetRows,
  slideShape,
  wordParagraph,
  xlsxOf,
} from '../support/office';
import { startSite } from '../support/pages';
import { startWorld } from '../support/world';

const FEED =
  '<rss version="2.0"><channel><title>News</title><item><title>Gale</title></item></channel></rss>';

describe('documents', () => {
  let world, site;
  beforeAll(async () => {
    site = await startSite();
    world = await startWorld({ env: { WEB_ALLOW_HOSTS: site.host } });
  });
  afterAll(() => Promise.all([world?.close(), site.close()]));
  const screenOf = async (line) => (await world.run(line)).screen;

  it.each([
    ['DOCX', docxOf(wordParagraph('High tide')), 'High tide'],
    [
      'XLSX',
      xlsxOf([
        sheetRows([
          ['Quay', 'Fee'],
          ['North', 4],
        ]),
      ]),
      '| North | 4 |',
    ],
    ['PPTX', pptxOf({ shapes: slideShape('title', 'Costs') }), '## Slide 1: Costs'],
    ['RSS', FEED, '## Gale'],
    ['a locked file', compoundFileOf('EncryptedPackage'), 'needs a password'],
  ])('reads %s alike from the web and from the workspace', async (_, file, text) => {
    const url = site.serve(file, { 'content-type': 'application/octet-stream' });
    expect(await screenOf(`web open ${url}`)).toContain(text);
    await world.run(`web download ${url} --to saved.bin`);
    expect(await screenOf('file read saved.bin')).toContain(text);
  });

  it("redirects a feed's XML", async () => {
    await world.run(`web open ${site.serve(FEED)} > feed.xml`);
    expect(await screenOf('file read feed.xml --lines 1')).toContain(`1\t${FEED}`);
  });
});
