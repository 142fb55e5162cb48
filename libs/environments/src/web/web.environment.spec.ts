import { startFakeBrowserless } from '@test/fakes/browserless';
import { startFakeOpenAi } from '@test/fakes/openai';
import { startFakeSerper } from '@test/fakes/serper';
import { paragraphs, startSite } from '@test/support/pages';
import { until } from '@test/support/until';
import { unmetered } from '../../../../test/support/unmetered';
import { Settings } from '@world/config';
import { CommandError } from '@world/sdk';
import { Store } from '@world/store';
import { parserPool } from '../../../web/src/extract/parser-pool';
import { packPage } from '../render-part';
import { createWeb } from './web.environment';

const neverAborted = new AbortController().signal;
const TEXT = { 'content-type': 'text/plain' };

let site, model, serper, browser, store;
beforeAll(async () => {
  store = await Store.open({ inMemory: true });
  [site, model, serper, browser] = await Promise.all([
    startSite(),
    startFakeOpenAi(),
    startFakeSerper(),
    startFakeBrowserless(),
  ]);
});
afterAll(() => Promise.all([site, model, serper, browser, store].map((each) => each.close())));
beforeEach(() => model.reset());

const webWith = (variables = {}) =>
  createWeb(new Settings({ WEB_ALLOW_HOSTS: site.host, BROWSER_PATH: 'off', ...variables }), store);

/** Runs a command, and gives its own words apart from the outside text. */
async function run(
  command,
  text,
  { page, agent = 'ada', account = 'default', signal = neverAborted, parts, ...flags } = {},
) {
  const written = [];
  let tokens = 0;
  const context = {
    agent: { id: agent, account },
    signal,
    parts,
    write: (output) => written.push(output),
    ...unmetered((n) => (tokens += n)),
  };
  const {
    output = [],
    notice,
    hints,
  } = await command.run({ text, flags: page ? { page: `${page}` } : flags }, context);
  const passages = [...written, output].flat();
  const textsOf = (isWanted) => passages.filter(isWanted).map((passage) => passage.text ?? passage);
  const words = [...textsOf((passage) => !passage.outside), ...(notice ? [notice] : [])].join('\n');
  return { words, outside: textsOf((passage) => passage.outside).join(''), hints, tokens };
}

describe('web open', () => {
  const opener = (variables) => webWith(variables).commands[0];

  it("parses one key's tiny page while another key's slow pages fill the threads", async () => {
    const open = opener();
    const leaving = new AbortController();
    const waiting = jest.spyOn(parserPool, 'extract');
    const url = site.serve('<div>'.repeat(500_000));
    const slow = Array.from({ length: 6 }, (_, index) =>
      run(open, url, { agent: `agent-${index}`, account: 'greedy', signal: leaving.signal }),
    );
    await until(() => expect(waiting).toHaveBeenCalledTimes(slow.length));
    waiting.mockRestore();

    const tiny = run(open, site.serve('<p>Tiny</p>'), { account: 'modest' });
    expect((await Promise.race([tiny, ...slow])).outside).toContain('Tiny');
    leaving.abort(new Error('Left'));
    await expect(Promise.any(slow)).rejects.toMatchObject({ errors: slow.map(() => new Error('Left')) });
  });

  it('pages the copy that this agent opened, and fetches afresh without --page', async () => {
    let edition = 0;
    const url = site.serve((response) => response.end(`edition ${++edition}\n`.repeat(1000)));
    const open = opener();
    const first = await run(open, url);
    expect(first).toMatchObject({
      words: expect.stringMatching(/^Page 1 of 2/),
      hints: [`web open ${url} --page 2`],
    });
    expect((await run(open, url, { agent: 'bob' })).outside).toMatch(/^edition 2/);

    const second = await run(open, url, { page: 2 });
    expect(second).toMatchObject({ words: 'Page 2 of 2', hints: [] });
    expect(first.outside + second.outside).toBe('edition 1\n'.repeat(1000));
    expect((await run(open, url)).outside).toMatch(/^edition 3/);
  });

  it('refuses pages that do not exist, and what is not a web address', async () => {
    await expect(run(opener(), site.serve('Short'), { page: 2 })).rejects.toThrow('ends at page 1');
    expect(opener().validate({ text: site.url, flags: { page: '0' } })).toMatch(/from 1/);
    expect(opener().validate({ text: 'file:///notes.txt', flags: {} })).toMatch(/Only http/);
    expect(opener().validate({ text: 'example.com', flags: {} })).toBeUndefined();
  });

  it('lets the OS retry a busy site', () =>
    expect(run(opener(), site.serve('', { 'retry-after': '2' }, 503))).rejects.toMatchObject({
      name: 'CommandError',
      options: { transient: true, retryAfterMs: 2000 },
    }));

  it('labels a summary, and keeps the full text at --page 1', async () => {
    const [open, url] = [opener(model.env), site.serve(paragraphs(80))];
    model.reply('The ferry is early.');
    expect(await run(open, url)).toEqual({
      words: expect.stringMatching(/^Summary.*\nThe full text has 2 pages.*--find/),
      outside: 'The ferry is early.',
      hints: [`web open ${url} --page 1`],
      tokens: 18,
    });
    expect((await run(open, url, { page: 1 })).outside).toMatch(/^Paragraph 1\./);
    for (const flags of [{ find: 'ferry' }, { outline: 'true' }, { all: 'true' }]) {
      await run(open, url, flags);
    }
    await run(open, `${url}#nowhere`);
    expect(model.calls).toHaveLength(1);
  });

  it('says when a summary covers only the start', async () => {
    const { words } = await run(opener(model.env), site.serve('word '.repeat(76_800), TEXT));
    expect(words).toContain('only the first 50%');
  });

  it.each([
    [{ error: 'auth' }, /^Could not summarise it: .*OPENAI_API_KEY/],
    [{ text: '' }, /^Could not summarise it: .*empty/],
    [{ text: 'Half ', cut: true }, /The summary broke off/],
  ])('gives page 1 and the cause when the model fails (%#)', async (reply, cause) => {
    model.reply(reply);
    const { words, outside } = await run(opener(model.env), site.serve(paragraphs(80)));
    expect(words).toMatch(cause);
    expect(outside).toContain('Paragraph 1.');
  });
});

describe('web open, for a page that needs JavaScript', () => {
  const APP = '<div id="root"></div><script src="/app.js"></script>';
  const SHELL =
    '<p>Opening hours</p><noscript>Please enable JavaScript.</noscript><script src="/app.js"></script>';
  const drawn = () =>
    Promise.resolve({ bytes: packPage({ url: site.url, bytes: Buffer.from('<p>Drawn here</p>') }) });
  const open = (page, variables, read = drawn) =>
    run(webWith(variables).commands[0], site.serve(page), {
      parts: { isSetUp: async () => Boolean(read), read },
    });

  it('prefers a Chromium that is named, then Browserless, then a Chromium that is found', async () => {
    expect((await open(APP, { ...browser.env, BROWSER_PATH: 'chromium' })).outside).toBe('Drawn here');
    expect((await open(APP, { ...browser.env, BROWSER_PATH: '' })).outside).toBe('Rendered in a browser.');
    expect((await open(APP, { BROWSER_PATH: '' })).outside).toBe('Drawn here');
  });

  it.each([
    ['is not set up', null, /install Chromium.*BROWSERLESS_URL/],
    ['does not answer', () => Promise.reject(new CommandError('No worker is there.')), /No worker is there/],
  ])('shows what it can when the browser %s', async (_, read, cause) => {
    await expect(open(APP, {}, read)).rejects.toThrow(cause);
    expect(await open(SHELL, {}, read)).toMatchObject({
      outside: expect.stringContaining('Opening hours'),
      words: expect.stringMatching(cause),
    });
  });
});

describe('web open, piped', () => {
  const pipe = (url, flags = {}) =>
    webWith({ WEB_MAX_MEGABYTES: '1', CRM_API_KEY: 'crm-0123456789' }).commands[0].run(
      { text: url, flags },
      { agent: { id: 'ada', account: 'default' }, signal: neverAborted, piped: true, ...unmetered() },
    );

  it.each(
    ['', 'a,b\r\n\x1b1,2 \r\n\r\n', '{"a":\t1}', 'é,6\n'.repeat(300_000)].map((text) => [text.length, text]),
  )('gives a text file of %i characters exactly', async (_, text) => {
    const { bytes } = await pipe(site.serve(Buffer.from(text, 'latin1'), TEXT));
    expect(Buffer.concat(bytes).equals(Buffer.from(text))).toBe(true);
  });

  it('hides a secret in a text file', async () => {
    const { bytes } = await pipe(site.serve('key,crm-0123456789', TEXT));
    expect(`${Buffer.concat(bytes)}`).toBe('key,[hidden]');
  });

  it('gives all of a long page, with no heading', async () => {
    const { output, notice } = await pipe(site.serve(paragraphs(200)), { page: '2' });
    expect(output.text).toMatch(/^Paragraph 1\..*Paragraph 200\./s);
    expect(notice).toContain('--page was not used');
  });

  it('fails past its limits, and offers to download', async () => {
    await expect(pipe(site.serve(paragraphs(10_000)))).rejects.toThrow('the limit is 1 MB');
    const url = site.serve(Buffer.alloc(33 * 2 ** 20, 'a'), TEXT);
    await expect(pipe(url)).rejects.toMatchObject({
      message: expect.stringContaining('the limit is 32 MB'),
      options: { hints: [`web download ${url}`] },
    });
  });
});

describe('web search', () => {
  it('names its settings until it is set up', () => {
    expect(webWith().commands[1].needs).toBe('SERPER_API_KEY or SEARXNG_URL');
    expect(webWith(serper.env).commands[1].needs).toBeUndefined();
  });

  it('says that nothing was found', async () => {
    serper.reply({ body: { organic: [] } });
    expect((await run(webWith(serper.env).commands[1], 'zzz')).words).toMatch(/^No results/);
  });

  it("keeps a result's link as one argument of its hint", async () => {
    serper.reply({ body: { organic: [{ link: 'https://a.example/";$KEY&&b' }] } });
    const { hints } = await run(webWith(serper.env).commands[1], 'a');
    expect(hints).toEqual([String.raw`web open "https://a.example/\";\$KEY&&b"`]);
  });
});

it('tells the doctor what is off, well and failing', async () => {
  const states = async (variables) =>
    (await webWith(variables).check(neverAborted)).map(({ state }) => state);
  const all = { ...serper.env, ...browser.env };
  expect(await states({})).toEqual(['off', 'off']);
  expect(await states({ BROWSER_PATH: process.execPath })).toEqual(['off', 'ok']);
  expect(await states(all)).toEqual(['ok', 'ok']);
  expect(await states({ ...all, BROWSERLESS_TOKEN: 'old' })).toEqual(['ok', 'failing']);
});
