import { startFakeOpenAi } from '@test/fakes/openai';
import { startFakeOpenAiImages } from '@test/fakes/openai-images';
import { startFakePerplexity } from '@test/fakes/perplexity';
import { AGENT_KEY } from '@test/support/gateway-driver';
import { useTestOs } from '@test/support/test-os';
import { AccountsService } from '@world/os';
import { agentIdOf, Store } from '@world/store';

const start = useTestOs();
let os, fake;
afterEach(() => fake?.close().then(() => (fake = undefined)));

const startWith = async (startFake) => (os = await start({ env: (fake = await startFake()).env }));

/** What a redirect writes, with the screen that it gives. */
async function redirected(line) {
  const { status, screen } = await os.run(`${line} > out`);
  const headers = { authorization: `Bearer ${AGENT_KEY}` };
  const response = await fetch(`${os.url}/v1/workspace/out`, { headers });
  return { status, screen, text: response.ok ? await response.text() : undefined };
}

describe('a redirect of exo', () => {
  beforeEach(async () => (os = await start()));
  const LONG = 'tide '.repeat(5000).trim();

  it('gets all pages of a note', async () => {
    await os.run(`exo create_note ${LONG}`);
    expect((await redirected('exo read_note 1')).text).toBe(`${LONG}\n`);
  });

  it('gets every note, each whole', async () => {
    expect((await redirected('exo notes')).text).toBe('');
    const [account] = (await os.app.get(AccountsService).reload()).byId.keys();
    const texts = [LONG, ...Array.from({ length: 450 }, (_, index) => `ferry ${index}`)];
    for (const text of texts) await os.app.get(Store).notes.create(agentIdOf(account, ''), text);
    const lines = texts.map((text, index) => `#${index + 1} ${text}\n`).reverse();
    expect((await redirected('exo notes')).text).toBe(`2027-03-01\n${lines.join('')}`);
    expect((await redirected('exo notes "ferry"')).text).toBe(`2027-03-01\n${lines.slice(0, -1).join('')}`);
  });

  it('is told when the matches are only near', async () => {
    await os.run('exo create_note The ferry leaves at nine');
    expect(await redirected('exo notes "ferry harbour"')).toMatchObject({
      text: '2027-03-01\n#1 The ferry leaves at nine\n',
      screen: expect.stringContaining('near matches'),
    });
  });
});

describe("a redirect of a model's answer", () => {
  it.each([
    ['exo query "Why?"', startFakeOpenAi],
    ['sydney dm "Why?"', startFakeOpenAi],
    ['search query "Why?"', startFakePerplexity],
  ])('gets all of %s, or fails', async (line, startFake) => {
    await startWith(startFake);
    fake.reply({ text: 'Because', finish: 'length' });
    const failure = { status: 'error', screen: expect.stringContaining('cut off'), text: undefined };
    expect(await redirected(line)).toEqual(failure);
    const text = 'The Moon. '.repeat(15_000).trim();
    fake.reply({ text, sources: [] });
    expect((await redirected(line)).text === `${text}\n`).toBe(true);
  });

  it('gets the picture and caption of a meme, and no remark', async () => {
    await startWith(startFakeOpenAiImages);
    expect((await redirected('meme generate "An owl"')).text).toMatch(/^Image: \S+\nCaption: An owl\n$/);
  });
});

describe('a redirect of twitter', () => {
  const linesOf = async (line) => (await redirected(line)).text.split('\n').slice(0, -1);

  it('gets posts and drafts, one a line, without headings or remarks', async () => {
    os = await start();
    expect(await linesOf('twitter home')).toEqual([]);
    for (const line of ['post One', 'reply 1 Two', 'reply 2 Three']) await os.run(`twitter ${line}`);
    expect((await linesOf('twitter get 2')).map((line) => line.split(': ')[1])).toEqual([
      'Two (1 reply)',
      'One (1 reply)',
      'Three',
    ]);
    for (let count = 0; count < 12; count++) await os.run(`twitter save_draft Later ${count}`);
    expect(await linesOf('twitter drafts')).toHaveLength(12);
  });

  it('is told where a timeline goes on', async () => {
    os = await start();
    for (let count = 0; count < 12; count++) await os.run(`twitter post Post ${count}`);
    expect((await redirected('twitter home')).screen).toContain('More posts are at --cursor');
  });

  it('gets a long post whole', async () => {
    os = await start();
    const text = `https://example.com/${'a'.repeat(900)}`;
    await os.run(`twitter post ${text}`);
    expect((await redirected('twitter home')).text).toContain(text);
  });
});
