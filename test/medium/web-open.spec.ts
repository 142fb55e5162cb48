import { paragraphs, pdfOf, pdfText, startSite } from '@test/support/pages';
import { clock, useTestOs } from '@test/support/test-os';
import { DatabaseUnavailableError, Store } from '@world/store';
import { gunzipSync, gzipSync } from 'node:zlib';

const start = useTestOs();
const hintOf = (screen) => /^Next: (.*)$/m.exec(screen)?.[1];
const MANUAL = `<title>Harbour</title><nav><a href="/jobs">Vacancies</a></nav>
  <main><h1>Harbour</h1>${paragraphs(100)}
  <h2 id="fares">Fares</h2><p>A spaniel pays half.</p>
  <h2 id="winter">Winter</h2>${paragraphs(100)}</main>
  <footer><p id="office">Telephone the office on 555 0142.</p></footer>`;

let site, os, manual;
beforeAll(async () => (manual = (site = await startSite()).serve(MANUAL)));
afterAll(() => site.close());
beforeEach(
  async () => (os = await start({ env: { WEB_ALLOW_HOSTS: site.host, CRM_API_KEY: 'crm-0123456789' } })),
);

const open = async (rest, options) => (await os.run(`web open ${rest}`, options)).screen;

it('points to the flags on the first page alone', async () => {
  expect(await open(manual)).toContain('Page 1 of 4 (--find <words>, --outline, --all)\n');
  expect(await open(`${manual} --page 2`)).not.toContain('--find');
});

it('says that a short page has more, if much prose was left out', async () => {
  const story = `<meta property="og:type" content="article"><article><h1>Ferries</h1>${paragraphs(20)}</article>`;
  const withNotes = site.serve(`${story}<footer>${paragraphs(15)}</footer>`);
  expect(await open(withNotes)).toContain('More with --all\n');
  expect(await open(`${withNotes} --all`)).not.toContain('--all');
  expect(await open(site.serve(`${story}<footer>${paragraphs(1)}</footer>`))).not.toContain('--all');
});

describe('--find', () => {
  it('takes unquoted words, and leads to the page of the best passage', async () => {
    const screen = await open(`${manual} --find what does a spaniel pay?`);
    expect(screen).toContain('<outside source="web">\n[page 2] Harbour > Fares\nA spaniel pays half.');
    expect((await os.run(hintOf(screen))).screen).toContain('A spaniel pays half.');
  });

  it.each([
    'URL --find 2 spaniels',
    'URL --find "zeppelin fare" spaniel',
    '--find half for a spaniel URL',
    '--all --find "half spaniel" URL',
    'URL --search spaniel --all',
  ])('takes all the words of %s', async (line) => {
    expect(await open(line.replace('URL', manual))).toMatch(/best passages.*A spaniel pays half/s);
  });

  it('says what to try when nothing matches', async () => {
    expect(await open(`${manual} --find zeppelin`)).toMatch(/No passage matches.*Next: .* --outline/s);
  });

  it('looks outside the main content, with no second request', async () => {
    const before = site.requests.length;
    const screen = await open(`${manual} --find telephone`);
    expect(screen).toMatch(/outside the main content.*555 0142/s);
    expect((await os.run(hintOf(screen))).screen).toContain('555 0142');
    expect(site.requests).toHaveLength(before + 1);
  });

  it('does not match the start of a secret', async () => {
    const url = site.serve('key crm-0123456789', { 'content-type': 'text/plain' });
    expect(await open(`${url} --find 012345`)).toContain('No passage matches');
  });

  it('gives a pipe its passages', async () => {
    await open(`${manual} --find spaniel | lab look`);
    expect(os.lab.started().at(-1)).toBe('[page 2] Harbour > Fares\nA spaniel pays half.');
  });

  it('refuses no words, and too many', async () => {
    for (const rest of ['--find " "', '--find', '--find --all']) {
      expect(await open(`${manual} ${rest}`)).toContain('needs the words');
    }
    expect(await open(`${manual} --find ${'tide '.repeat(101)}`)).toContain('up to 500 characters');
  });
});

describe('an anchor', () => {
  it('keeps its place after a secret, and cannot quote the start of one', async () => {
    const url = site.serve('<p>Key crm-0123456789</p><p id="a">Ebb</p><p>Flood</p>');
    expect(await open(`${url}#a`)).toContain('">\nEbb\n\nFlood');
    expect(await open(`${url}#:~:text=crm-0123`)).toContain('The page has no');
  });

  it('opens at its section, and reads on with nothing left out', async () => {
    const screen = await open(`${manual}#fares`);
    expect(screen).toContain('on page 2 of 4. It goes on at --page 3.\n<outside source="web">\n## Fares\n');
    const last = Number([...screen.matchAll(/Paragraph (\d+)/g)].at(-1)[1]);
    expect((await os.run(hintOf(screen))).screen).toContain(`">\nParagraph ${last + 1}.`);
  });

  it('fills the screen when its section runs over the page', async () => {
    expect(await open(`${manual}#winter`)).toMatch(/goes on within --page 3.*Paragraph 60\./s);
  });

  it('is found outside the main content', async () => {
    expect(await open(`${manual}#office`)).toMatch(/outside the main content.*">\nTelephone/s);
  });

  it('gives the start when it is unknown', async () => {
    expect(await open(`${manual}#summer`)).toMatch(/has no #summer.*Paragraph 1\./s);
  });
});

it('finds words in a PDF, and opens it at one of its own pages', async () => {
  const url = site.serve(pdfOf(pdfText('Summer fares'), pdfText('Winter timetable')));
  expect(await open(`${url} --find timetables`)).toMatch(/best passages.*Winter timetable/s);
  const screen = await open(`${url}#page=2`);
  expect(screen).toContain('Winter timetable');
  expect(screen).not.toContain('Summer');
});

describe('--outline', () => {
  it('lists the headings with their pages', async () => {
    expect(await open(`${manual} --outline`)).toContain(
      '# Harbour (page 1)\n## Fares (page 2)\n## Winter (page 2)',
    );
  });

  it('leaves out deep headings of thousands, and its hints lead through them all', async () => {
    const chapter = (c) =>
      `# Part ${c}\n${Array.from({ length: 200 }, (_, s) => `## Stop ${c}.${s}\n${'word '.repeat(20)}\n`).join('')}`;
    let screen = await open(
      `${site.serve([...'012345'].map(chapter).join(''), { 'content-type': 'text/markdown' })} --outline`,
    );
    expect(screen).toMatch(/# Part 5 \(page \d+\).*1200 deeper headings are left out/s);
    const stops = new Set();
    while (hintOf(screen).includes('--outline')) {
      ({ screen } = await os.run(hintOf(screen)));
      for (const stop of screen.match(/Stop \S+/g)) stops.add(stop);
    }
    expect(stops.size).toBe(1200);
  });

  it('says that there are no headings', async () => {
    expect(await open(`${site.serve('<p>Plain</p>')} --outline`)).toContain('no headings');
  });
});

it('shows everything with --all, which its hints keep', async () => {
  const screen = await open(`${manual} --all`);
  expect(screen).toContain('Vacancies');
  expect(hintOf(screen)).toBe(`web open ${manual} --all --page 2`);
  expect(await open(`${manual} --page 1`)).not.toContain('Vacancies');
});

it.each([
  [' --find spaniel --page 3', '--page'],
  [' --outline --find spaniel', '--outline'],
  ['#fares --outline', '#fares'],
  ['#fares --page 1', '#fares'],
  ['#fares > all.md', '#fares'],
])('names what does not apply in "%s"', async (rest, part) => {
  expect(await open(manual + rest)).toContain(`so ${part} was not used.`);
});

describe('the copy', () => {
  it('expires, and the screen says so', async () => {
    await open(manual);
    expect(await open(`${manual} --page 2`)).not.toContain('afresh');
    clock.jump(31 * 60_000);
    expect(await open(`${manual} --page 2`)).toContain('fetched afresh');
  });

  it('holds no secret, from the text or the address', async () => {
    const put = jest.spyOn(os.app.get(Store).pageCopies, 'put');
    const location = `${site.serve('<p>Key crm-0123456789</p>')}#crm-0123456789`;
    await open(site.serve('', { location }, 302));
    expect(JSON.parse(`${gunzipSync(put.mock.calls[0][2])}`)).toMatchObject({
      text: 'Key [hidden]',
      url: expect.stringMatching(/#\[hidden\]$/),
    });
  });

  it('is done without while the database is away', async () => {
    const { pageCopies } = os.app.get(Store);
    for (const method of ['put', 'find']) {
      jest.spyOn(pageCopies, method).mockRejectedValue(new DatabaseUnavailableError());
    }
    expect(await open(`${manual} --page 2`)).toMatch(/No copy could be kept.*Page 2 of 4/s);
  });
});

describe.each(['open', 'download'])('web %s', (action) => {
  const run = (rest) => os.run(`web ${action} ${rest}`);
  const redirectTo = (location) => site.serve('', { location }, 302);

  it('says where a redirect ended, also in an error', async () => {
    for (const end of [site.serve('<p>Sign in</p>'), site.serve('', {}, 401)]) {
      expect((await run(redirectTo(end))).screen).toContain(`Redirected to ${end}`);
    }
  });

  it.each([
    ['{"error":"year is required"}', { 'content-type': 'application/json' }, '{"error":"year is required"}'],
    ['<html><style>p{}</style><p>No <b>year</b></p>', { 'content-type': 'text/html' }, 'No **year**'],
    [gzipSync('No year'), { 'content-encoding': 'gzip' }, 'No year'],
    ['a'.repeat(2 ** 20), {}, `${'a'.repeat(1499)}…`],
  ])("shows an error's body as outside text (%#)", async (body, headers, shown) => {
    const { status, screen } = await run(site.serve(body, headers, 422));
    expect(status).toBe('error');
    expect(screen).toContain(
      `<outside source="web">\n${shown}\n</outside>\nError: ${site.host} answered 422`,
    );
  });

  it("does not show the start of a secret where an error's body is cut", async () => {
    const { screen } = await run(site.serve(`${'a'.repeat(1488)} crm-0123456789 and more`, {}, 422));
    expect(screen).toContain('aaa');
    expect(screen).not.toContain('crm-0');
  });
});

it("shows an error's body beside a pipe, and passes nothing on", async () => {
  expect(await open(`${site.serve('No year', {}, 400)} | lab look`)).toContain('">\nNo year\n</outside>');
  expect(os.lab.started()).toEqual([]);
});

it('still retries a busy site that explains itself', async () => {
  const url = site.serve('Back soon', {}, 503);
  const screen = await clock.advanceUntil(open(url));
  expect(site.requests.filter(({ path }) => url.endsWith(path))).toHaveLength(3);
  expect(screen.match(/Back soon/g)).toHaveLength(1);
});

it('reloads a page that asks for it only if the page has set a cookie', async () => {
  const reloading = (setsCookie) =>
    site.serve((response, { headers, path }) =>
      response
        .writeHead(200, { 'content-type': 'text/html', ...(setsCookie && { 'set-cookie': 'seen=1' }) })
        .end(
          headers.cookie
            ? '<p>Welcome</p>'
            : `<meta http-equiv="refresh" content="0;url=${path}"><p>Wait</p>`,
        ),
    );
  expect(await open(reloading(true))).toContain('Welcome');
  const url = reloading(false);
  expect(await open(url)).toContain('Wait');
  expect(site.requests.filter(({ path }) => url.endsWith(path))).toHaveLength(1);
});

it('keeps cookies through a meta refresh', async () => {
  const inner = site.serve((response, { headers }) => response.end(`Got ${headers.cookie}`));
  const headers = { 'content-type': 'text/html', 'set-cookie': 'seen=1' };
  expect(await open(site.serve(`<meta http-equiv="refresh" content="0;url=${inner}">`, headers))).toContain(
    'Got seen=1',
  );
});
