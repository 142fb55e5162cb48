import { searxngReply, startFakeSearxng } from '@test/fakes/searxng';
import { SERPER_ERRORS, startFakeSerper } from '@test/fakes/serper';
import { Web } from '../web';

let serper, searxng;
beforeAll(async () => ([serper, searxng] = await Promise.all([startFakeSerper(), startFakeSearxng()])));
afterAll(() => Promise.all([serper.close(), searxng.close()]));

function search(fake, reply, options = {}) {
  fake.reply(reply);
  return new Web({ ...fake.options, ...options }).search('tides');
}

describe.each([
  ['Serper', () => serper],
  ['SearXNG', () => searxng],
])('%s', (name, fake) => {
  it('gets the query as it was typed', async () => {
    const query = 'c++ & "潮" #1 50% a=b';
    expect(await new Web(fake().options).search(query)).toBe(
      `1. About ${query}\nhttps://a.example/\nAll on ${query}.`,
    );
  });

  it.each([
    ['malformed', { body: '<p>Welcome</p>' }],
    ['malformed', { body: 'null' }],
    ['server', { status: 500, body: { error: 'search error' } }],
    ['rate-limit', SERPER_ERRORS.rateLimit],
    ['cut', { cut: true }],
    ['request', { status: 302, headers: { location: '/search' } }],
  ])('names the fault %s', (fault, reply) =>
    expect(search(fake(), reply)).rejects.toMatchObject({ fault, message: expect.stringContaining(name) }),
  );

  it('is given up on when it stalls', () =>
    expect(search(fake(), { stall: true }, { timeoutSeconds: 0.5 })).rejects.toMatchObject({
      fault: 'timeout',
    }));

  it('is probed without a search', async () => {
    expect(await new Web(fake().options).probe('engine')).toContain(`${name} answers`);
    const { query, body } = fake().requests.at(-1);
    expect(`${query.q ?? ''}${body}`).toBe('');
  });
});

describe('Serper', () => {
  it('gives answers first, and reads loosely', async () => {
    const body = {
      answerBox: { title: 'Tides a day', answer: 2 },
      knowledgeGraph: { title: 'Tide', description: 'Rise and fall.', attributes: { Cause: 'Moon' } },
      organic: [
        null,
        { title: 'No link' },
        { title: 'Two\nlines', link: 'https://b.example', snippet: null },
      ],
    };
    expect(await search(serper, { body })).toBe(
      'Answer: Tides a day\n2\n\nAnswer: Tide\nRise and fall. Cause: Moon\n\n1. Two lines\nhttps://b.example',
    );
  });

  it('may find nothing', async () => expect(await search(serper, { body: { organic: [] } })).toBe(''));

  it('names a bad key, no credit and a refused query, and never the key itself', async () => {
    await expect(new Web({ ...serper.options, serperApiKey: 'old' }).search('a')).rejects.toThrow(
      'SERPER_API_KEY',
    );
    await expect(search(serper, SERPER_ERRORS.credit)).rejects.toMatchObject({ fault: 'credit' });
    await expect(search(serper, SERPER_ERRORS.pattern)).rejects.toThrow('not allowed for free accounts');
    const echo = { status: 403, body: { message: `Bad ${serper.options.serperApiKey}` } };
    await expect(search(serper, echo)).rejects.toThrow('"Bad [hidden]"');
  });
});

describe('SearXNG', () => {
  const unresponsive_engines = [['google', 'timeout']];

  it('tells an outage from no results', async () => {
    expect(await search(searxng, searxngReply())).toBe('');
    await expect(search(searxng, searxngReply({ unresponsive_engines }))).rejects.toThrow('google: timeout');
    const answers = [{ answer: 'Two', url: null }];
    expect(await search(searxng, searxngReply({ unresponsive_engines, answers }))).toBe('Answer: Two');
  });

  it('takes no orders from a query', async () => {
    await new Web(searxng.options).search('!!g css !important :fr a:b');
    expect(searxng.requests.at(-1).query.q).toBe('"!!g" css "!important" ":fr" a:b');
  });

  it('says how to turn JSON on', async () => {
    const stock = await startFakeSearxng({ json: false });
    const web = new Web(stock.options);
    await expect(web.search('tides')).rejects.toThrow('search.formats');
    await expect(web.probe('engine')).rejects.toThrow('search.formats');
    await stock.close();
  });
});
