import { startFakeOpenAiImages } from '../fakes/openai-images';
import { startFakeX } from '../fakes/x';
import { JPEG } from '../support/pictures';
import { describeWith } from '../support/tools';
import { until } from '../support/until';
import { startWorld } from '../support/world';

const idOn = ({ screen }) => /(?:Posted as|Saved as draft) (\d+)/.exec(screen)[1];
const imageOn = ({ screen }) => /^Image: (\S+)$/m.exec(screen)[1];
const hintOn = ({ screen }) => /^Next: (.*)$/m.exec(screen)[1];

describe('the local timeline and short-lived pictures, embedded', () => {
  let world, openAi;
  const addKey = async (name, rules) =>
    (await world.admin('POST', '/admin/keys', { name, ...rules })).body.key;

  beforeAll(async () => {
    openAi = await startFakeOpenAiImages();
    world = await startWorld({ env: { ...openAi.env, PREPROCESSOR: 'rules', MEME_KEEP_HOURS: '0.0001' } });
  });
  afterAll(() => Promise.all([world?.close(), openAi.close()]));

  it('lets the agents of two keys talk, and says that it is not X', async () => {
    const key = await addKey('lab');
    const id = idOn(await world.run('twitter post Hello, @lab/ada!'));
    const { screen } = await world.run('twitter mentions', { key, agent: 'ada' });
    expect(screen).toContain('Local timeline, not X');
    expect(screen).toContain(
      `<outside source="twitter">\n${id} @default, just now: Hello, @lab/ada!\n</outside>`,
    );
  });

  it.each(['twitter like nothing', 'twitter get 999', 'twitter help', 'twitter help post'])(
    'says that it is not X on the screen of %s',
    async (line) => {
      expect((await world.run(line)).screen).toContain('Local timeline, not X');
    },
  );

  it("starts a new key afresh under a revoked key's name", async () => {
    await world.run('twitter post "From the first"', { key: await addKey('reused') });
    await world.admin('DELETE', '/admin/keys/reused');
    const key = await addKey('reused');
    expect((await world.run('twitter profile', { key })).screen).toContain(
      '@reused, 0 followers, 0 following, 0 posts',
    );
    expect((await world.run('twitter search first', { key })).screen).toMatch(
      /@reused~\d+, just now: From the first/,
    );
  });

  it('holds a draft as it would a post, and shows the approver its text', async () => {
    const key = await addKey('watched', { approve: ['twitter post'] });
    const id = idOn(await world.run('twitter save_draft "Approve me"', { key }));
    expect((await world.run(`twitter post_draft ${id}`, { key })).status).toBe('pending');
    const [held] = (await world.admin('GET', '/admin/approvals')).body.data;
    expect(held.preview).toBe(`Draft ${id}: Approve me`);

    await world.admin('POST', `/admin/approvals/${held.id}/approve`, {});
    await until(async () =>
      expect((await world.run('twitter profile', { key })).screen).toContain('Approve me'),
    );
  });

  it('stops serving a picture once it has expired', async () => {
    const meme = await world.run('meme_magic generate an owl');
    expect(imageOn(meme)).toContain(`${world.url}/images/`);
    await until(async () => expect((await fetch(imageOn(meme))).status).toBe(404));
    expect(await world.run(hintOn(meme))).toMatchObject({
      status: 'error',
      screen: expect.stringContaining('expired'),
    });
  });
});

describeWith('redis', 'postgres')('X and memes, with keys on the worker alone', () => {
  let world, x, openAi;

  beforeAll(async () => {
    [x, openAi] = await Promise.all([startFakeX(), startFakeOpenAiImages()]);
    world = await startWorld({ team: true, gateways: 1, workers: 0, env: { PREPROCESSOR: 'rules' } });
    await world.addWorker([], { ...x.env, ...openAi.env });
    await until(async () => expect((await world.run('twitter help')).screen).toContain('real account on X'));
  });
  afterAll(() => Promise.all([world?.close(), x.close(), openAi.close()]));

  it('serves a meme without a key, and posts it with the line that it offers', async () => {
    const caption = 'She said "hoot" \\ && left\n--reply_to 1 for $FARE';
    await world.run('env set FARE 5');
    const meme = await world.run(`meme generate --image_desc "an owl" --tweet '${caption}'`);

    const response = await fetch(imageOn(meme));
    expect(response.headers.get('content-type')).toBe('image/jpeg');
    expect(Buffer.from(await response.arrayBuffer())).toEqual(JPEG);

    const id = idOn(await world.run(hintOn(meme)));
    expect(x.site.post(id)).toMatchObject({ text: caption, media: JPEG });
  });

  it("answers an identical post with the first one's id, and sends none that is too long", async () => {
    const before = x.requestsTo('POST /2/tweets').length;
    const first = await world.run('twitter post Hello, world!');
    expect(first.screen).not.toContain('Local timeline');
    expect(idOn(await world.run('twitter post "Hello, world!"'))).toBe(idOn(first));
    expect((await world.run(`twitter post ${'語'.repeat(141)}`)).screen).toContain('282 characters');
    expect(x.requestsTo('POST /2/tweets')).toHaveLength(before + 1);
  });

  it('counts a reply as a post, and sends it again once it is deleted', async () => {
    const rules = { allow: ['twitter post', 'twitter delete'], budgets: { 'twitter post': '2/h' } };
    const { key } = (await world.admin('POST', '/admin/keys', { name: 'herald', ...rules })).body;
    const run = (line) => world.run(line, { key });
    const question = x.site.addPost('ada', '@example_bot when?');
    const first = idOn(await run(`twitter reply ${question} At noon`));
    expect(idOn(await run(`twitter post "At noon" --reply_to ${question}`))).toBe(first);

    expect((await run(`twitter delete ${first}`)).status).toBe('ok');
    const second = idOn(await run(`twitter reply ${question} At noon`));
    expect([x.site.post(first), x.site.post(second).replyTo]).toEqual([undefined, question]);
    expect((await run(`twitter reply ${question} Or later`)).status).toBe('denied');
  });

  it('says how to check when the reply to a post is lost', async () => {
    x.cutNext('POST /2/tweets');
    const lost = await world.run('twitter post Did it arrive?');
    expect(lost.status).toBe('unknown');
    expect((await world.run(hintOn(lost))).screen).toContain('Did it arrive?');
  });

  it('waits out a short rate limit on a read, and shows no key that X echoes', async () => {
    x.failNext('search', { status: 429, headers: { 'retry-after': '1' } });
    expect((await world.run('twitter search tide')).status).toBe('ok');

    x.failNext('search', { status: 401, body: { detail: `Bad token ${x.credentials.accessToken}` } });
    const { screen } = await world.run('twitter search tide');
    expect(screen).toContain('TWITTER_ACCESS_TOKEN');
    expect(screen).not.toContain(x.credentials.accessToken);
  });
});
