import { startFakeBrowserless } from '@test/fakes/browserless';
import { startFakeOpenAi } from '@test/fakes/openai';
import { gate, startFakePerplexity } from '@test/fakes/perplexity';
import { startFakeSerper } from '@test/fakes/serper';
import { paragraphs, pdfOf, pdfText, startSite } from '@test/support/pages';
import { describeWith } from '@test/support/tools';
import { until } from '@test/support/until';
import { describeInBothModes, ROOT, startWorld } from '@test/support/world';
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

const hintOf = (screen) => /^Next: (.*)$/m.exec(screen)?.[1];

let site;
beforeAll(async () => (site = await startSite()));
afterAll(() => site.close());

describeInBothModes('the web', ({ team }) => {
  let world, fakes;
  beforeAll(async () => {
    fakes = {
      model: await startFakeOpenAi(),
      perplexity: await startFakePerplexity(),
      serper: await startFakeSerper(),
      browser: await startFakeBrowserless(),
    };
    const vendors = Object.values(fakes).map(({ env }) => env);
    const env = Object.assign({ WEB_ALLOW_HOSTS: site.host, PREPROCESSOR: 'rules' }, ...vendors);
    world = await startWorld({ team, gateways: 1, env });
  });
  afterAll(() => Promise.all([world, ...Object.values(fakes)].map((each) => each?.close())));

  it('reads HTML, a PDF and a page that needs JavaScript, as outside text', async () => {
    const open = async (page) => (await world.run(`web open ${site.serve(page)}`)).screen;
    expect(await open('<h1>Fares</h1><a href="/b">Book</a>')).toContain(
      `<outside source="web">\n# Fares\n\n[Book](${site.url}/b)\n</outside>`,
    );
    expect(await open(pdfOf(pdfText('Winter timetable')))).toContain('Winter timetable');
    expect(await open('<div id="root"></div><script src="a.js"></script>')).toContain(
      'Rendered in a browser.',
    );
  });

  it('names a missing page and a refused address', async () => {
    expect(await world.run(`web open ${site.url}/nowhere`)).toMatchObject({
      status: 'error',
      screen: expect.stringContaining('404'),
    });
    expect(await world.run(`web open ${fakes.serper.url}/private`)).toMatchObject({
      status: 'error',
      screen: expect.stringContaining('WEB_ALLOW_HOSTS'),
    });
    expect(fakes.serper.requests.map(({ path }) => path)).not.toContain('/private');
  });

  it('summarises a long page, and its hints lead through all of the text', async () => {
    fakes.model.always('The ferry is early.');
    let { screen } = await world.run(`web open ${site.serve(paragraphs(200))}?a=1&b=$c;d`);
    expect(screen).toMatch(/Summary.*The ferry is early\./s);

    const numbers = [];
    while (hintOf(screen)) {
      ({ screen } = await world.run(hintOf(screen)));
      numbers.push(...Array.from(screen.matchAll(/Paragraph (\d+)\./g), ([, number]) => Number(number)));
    }
    expect(numbers).toEqual(Array.from({ length: 200 }, (_, index) => index + 1));
  });

  it('searches, and offers the first result', async () => {
    const { screen } = await world.run('web search tide tables');
    expect(screen).toContain('1. About tide tables\nhttps://a.example/');
    expect(hintOf(screen)).toBe('web open https://a.example/');
  });

  it('streams an answer, then numbers its sources', async () => {
    const rest = gate();
    const sources = [{ title: 'Tides', url: 'https://a.example/tides' }];
    fakes.perplexity.reply({ text: ['The Moon pulls.\n', rest, 'So does the Sun [1].'], sources });
    const onText = (_text, sofar) => sofar.includes('The Moon pulls.') && rest.release();
    const { screen } = await world.run('search query why tides?', { onText });
    expect(screen).toContain('So does the Sun [1].\n\nSources:\n[1] Tides https://a.example/tides');
  });
});

describeWith('redis', 'postgres')('a page that changes, on two workers', () => {
  let world;
  beforeAll(
    async () => (world = await startWorld({ team: true, gateways: 1, env: { WEB_ALLOW_HOSTS: site.host } })),
  );
  afterAll(() => world?.close());

  it('keeps the page numbers that the other worker gave', async () => {
    let requests = 0;
    const editions = [`${paragraphs(100)}<p>A spaniel pays half.</p>`, '<p>Withdrawn.</p>'];
    const url = site.serve((response) => response.end(editions[Math.min(requests++, 1)]));
    const { screen } = await world.run(`web open ${url} --find spaniel`);
    expect(hintOf(screen)).toBe(`web open ${url} --page 2`);

    await world.addWorker();
    await world.workers[0].stop();
    expect((await world.run(hintOf(screen))).screen).toContain('A spaniel pays half.');
    expect(requests).toBe(1);
    expect((await world.run(`web open ${url}`)).screen).toContain('Withdrawn.');
  });
});

it('lets a program that has read a page end by itself', async () => {
  const program = `new (require('./dist/libs/web/src').Web)({ allowHosts: ['${site.host}'] })
    .read('${site.serve('<p>Done</p>')}').then(({ text }) => console.log(text))`;
  const { stdout } = await promisify(execFile)(process.execPath, ['-e', program], {
    cwd: ROOT,
    timeout: 40_000,
  });
  expect(stdout).toBe('Done\n');
});

describeWith('chromium', 'redis')('a page that needs JavaScript', () => {
  let world;
  beforeAll(
    async () => (world = await startWorld({ redis: true, workers: 0, env: { WEB_ALLOW_HOSTS: site.host } })),
  );
  afterAll(() => world.close());

  it('is rendered by the worker that has Chromium, and shown as it is once that has gone', async () => {
    const [, withChromium] = await Promise.all([
      world.addWorker(['--except', 'shell,browser'], { BROWSER_PATH: 'off' }),
      world.addWorker(['--queues', 'browser']),
    ]);
    const script = site.serve('document.body.append("Open from " + 3 * 3 + " until five")', {
      'content-type': 'text/javascript',
    });
    const url = site.serve(
      `<p>Opening hours</p><noscript>Please enable JavaScript.</noscript><script src="${script}"></script>`,
    );
    const open = async () => (await world.run(`web open ${url}`)).screen;
    await until(async () => expect(await open()).toContain('Open from 9 until five'));

    await withChromium.stop();
    expect(await open()).toMatch(/probably needs JavaScript.*Opening hours/s);
  });
});
