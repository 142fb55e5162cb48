import { startFakeX } from '@test/fakes/x';
import { GIF, LARGE_GIF, PNG } from '@test/support/pictures';
import { idIn, useTwitter } from '@test/support/twitter';
import http from 'node:http';
import https from 'node:https';
import { TwitterApi } from 'twitter-api-v2';

const POSTING = 'POST /2/tweets';
const failure = (status, cause) => ({ status, text: expect.stringMatching(cause) });

describe('twitter on X', () => {
  const x = useTwitter(startFakeX);

  it('takes ids that are not numbers', async () => {
    x.fake.failNext(POSTING, { status: 201, body: { data: { id: 'post-7', text: 'Hi' } } });
    expect((await x.run('twitter post Hi')).text).toBe('Posted as post-7.');
  });

  it('posts what was rehearsed on the local timeline', async () => {
    const blank = Object.fromEntries(Object.keys(x.fake.env).map((name) => [name, '']));
    await x.configured(blank).run('twitter post Rehearsed');
    await x.run('twitter post Rehearsed');
    expect(x.fake.requestsTo(POSTING)).toHaveLength(1);
  });

  it("has a fake that takes another client's signature, and no wrong one", async () => {
    const { apiKey: appKey, apiSecret: appSecret, accessToken, accessSecret } = x.fake.credentials;
    const search = (secret) =>
      new TwitterApi({ appKey, appSecret, accessToken, accessSecret: secret }).v2.get(
        'tweets/search/recent',
        { query: "it's (ü) 100%*" },
        { prefix: `${x.fake.url}/2/` },
      );
    // That client only speaks TLS.
    const request = jest.spyOn(https, 'request').mockImplementation(http.request);
    await expect(search(accessSecret)).resolves.toEqual({ meta: { result_count: 0 } });
    await expect(search('wrong')).rejects.toMatchObject({ code: 401 });
    request.mockRestore();
  });

  it('names the settings when X refuses the keys', async () => {
    const { run, check } = x.configured({ TWITTER_ACCESS_SECRET: 'wrong' });
    expect(await run('twitter home')).toMatchObject(failure('error', /401.*TWITTER_ACCESS_SECRET/));
    expect(await check()).toMatchObject({
      state: 'failing',
      detail: expect.stringContaining('TWITTER_API_KEY'),
    });
  });

  it('asks who it is once, and again only after a failure', async () => {
    x.fake.failNext('users/me', { status: 503 });
    expect(await x.run('twitter like 1')).toMatchObject(failure('error', /Nothing was changed.*503/));
    await Promise.all([x.run('twitter home'), x.run('twitter mentions')]);
    await x.run('twitter home');
    expect(x.fake.requestsTo('users/me')).toHaveLength(2);
  });

  it.each(['mentions', 'search "say \\"hi\\""'])('reads on through the hint of %s', async (line) => {
    for (let index = 0; index < 12; index++) x.fake.site.addPost('ada', `@example_bot say "hi" n${index}.`);
    const first = await x.run(`twitter ${line}`);
    const second = await x.run(first.hints.at(-1));
    expect(first.text.match(/n\d+\./g)).toHaveLength(10);
    expect(second.text.match(/n\d+\./g)).toEqual(['n1.', 'n0.']);
    expect(second.hints.join()).not.toContain('--cursor');
  });

  it.each(['tweet', 'post'])('reads long posts and reposts whole, spelled with "%s"', async (spelling) => {
    x.fake.options.spelling = spelling;
    const text = `${'word '.repeat(200)}end`;
    const id = x.fake.site.addPost('ada', text);
    x.fake.site.addPost('example_bot', 'RT @ada: word…', { repostOf: id });
    expect((await x.run(`twitter get ${id}`)).text).toContain(text);
    expect((await x.run('twitter home')).text).toMatch(
      new RegExp(
        `${id} @ada, just now, reposted by @example_bot: (word ){120}… \\[the rest: twitter get ${id}]`,
      ),
    );
  });

  it('moves to the new field names when X stops taking the old', async () => {
    Object.assign(x.fake.options, { spelling: 'post', takesOldNames: false });
    const replyTo = x.fake.site.addPost('bo', 'When?');
    x.fake.site.addPost('ada', 'Low tide', { replyTo });
    expect((await x.run('twitter search tide')).text).toContain(
      `@ada, just now, reply to ${replyTo}: Low tide`,
    );
    await x.run('twitter search tide');
    expect(x.fake.requests).toHaveLength(3);
  });

  it('shows a post with its parent and root when search fails', async () => {
    const { site } = x.fake;
    const middle = site.addPost('bo', 'middle', { replyTo: site.addPost('ada', 'root') });
    const leaf = site.addPost('ada', 'leaf', { replyTo: middle });
    x.fake.failNext('search', { status: 429 });
    expect((await x.run(`twitter get ${leaf}`)).text).toMatch(
      /leaf.*root.*middle.*could not be read.*rate limit/s,
    );
  });

  it.each([
    [
      { status: 402, body: { title: 'CreditsDepleted', detail: 'None left.' } },
      'error',
      /no credits.*operator/,
    ],
    [{ status: 429, body: { title: 'UsageCapExceeded' } }, 'error', /usage cap/],
    [{ status: 429, body: { errors: [{ code: 88, message: 'Slow down' }] } }, 'error', /rate limit/],
    [{ status: 403, body: { detail: 'Wrong oauth1 app permissions.' } }, 'error', /write permission/],
    [{ status: 200, body: { errors: [{ detail: 'Account locked' }] } }, 'error', /Account locked/],
    [{ status: 503, body: '<html>' }, 'unknown', /server error/],
    [{ status: 201, body: '{"data":' }, 'unknown', /malformed/],
    [{ status: 201, body: { data: {} } }, 'unknown', /malformed/],
  ])('explains %j on a post, which it sends once', async (reply, status, cause) => {
    x.fake.failNext(POSTING, reply);
    expect(await x.run('twitter post Hello')).toMatchObject(failure(status, cause));
    expect(x.fake.requests).toHaveLength(1);
  });

  it('passes on when the rate limit ends', async () => {
    const headers = { 'x-rate-limit-reset': String(Math.ceil(Date.now() / 1000) + 600) };
    x.fake.failNext('search', { status: 429, headers });
    const { error } = await x.run('twitter search tide');
    expect(error.transient).toBe(true);
    expect(error.retryAfterMs / 60_000).toBeCloseTo(10, 0);
  });

  it("explains X's refusals of duplicates, replies, likes and follows", async () => {
    x.fake.options.enterprise = false;
    const id = x.fake.site.addPost('ada', 'Not about you');
    x.fake.site.addPost('example_bot', 'Hello');
    expect(await x.run('twitter post Hello')).toMatchObject(failure('error', /posted that text already/));
    expect(await x.run(`twitter post Hi --reply_to ${id}`)).toMatchObject(
      failure('error', /without --reply_to/),
    );
    expect(await x.run(`twitter like ${id}`)).toMatchObject(failure('error', /Enterprise/));
    expect(await x.run('twitter follow ada')).toMatchObject(failure('error', /Enterprise/));
  });

  it('explains the other wording of a refused reply', async () => {
    x.fake.site.replyRefusal =
      'You can only reply to or quote posts where you are mentioned or are the author.';
    const id = x.fake.site.addPost('ada', 'Not about you');
    expect(await x.run(`twitter reply ${id} Hi`)).toMatchObject(failure('error', /twitter mentions/));
  });

  it('tells a pending follow, and an act that X did not apply', async () => {
    x.fake.site.addUser('shy', { protected: true });
    expect((await x.run('twitter follow shy')).text).toContain('pending');
    x.fake.failNext('likes', { body: { data: { liked: false } } });
    expect(await x.run('twitter like 1')).toMatchObject(failure('error', /did not apply/));
  });

  it('is unsure only once the post may have been sent', async () => {
    const { run } = x.configured({ TWITTER_TIMEOUT_SECONDS: '1' });
    x.fake.cutNext('media/upload');
    expect(await run(`twitter post Look --media_url ${x.pictures.url}/cat.png`)).toMatchObject(
      failure('error', /Nothing was posted/),
    );
    expect(x.fake.site.sent).toEqual([]);

    x.fake.cutNext(POSTING);
    expect(await x.run('twitter post One')).toMatchObject(failure('unknown', /cut off/));
    x.fake.holdNextPost();
    expect(await run('twitter post Two')).toMatchObject(failure('unknown', /timed out/));
    await x.fake.close();
    expect(await x.configured().run('twitter post Three')).toMatchObject(
      failure('error', /cannot be reached/),
    );
  });

  it('does not take a reply of another shape for an empty list', async () => {
    x.fake.failNext('search', { body: { hello: 'world' } });
    expect(await x.run('twitter search tide')).toMatchObject(failure('error', /malformed/));
  });

  it.each(['small', 'large'])('uploads a %s GIF as one that may move', async (size) => {
    const id = idIn(await x.run(`twitter post Look --media_url ${x.pictures.url}/${size}.gif`));
    expect(x.fake.site.post(id).media.equals(size === 'small' ? GIF : LARGE_GIF)).toBe(true);
  });

  it('reads a stored picture from the store, until it expires', async () => {
    const { run } = x.configured({ WEB_ALLOW_HOSTS: '', WORLD_PUBLIC_URL: x.pictures.url });
    const add = (lifeMs) =>
      x.store.images.add({ type: 'image/png', bytes: PNG }, x.pictures.url, Date.now() + lifeMs);
    const id = idIn(await run(`twitter post Look --media_url ${await add(60_000)}`));
    expect([...x.fake.site.post(id).media]).toEqual([...PNG]);
    expect(await run(`twitter post Late --media_url ${await add(-1)}`)).toMatchObject(
      failure('error', /expired/),
    );
    expect(x.pictures.requests).toEqual([]);
  });
});
