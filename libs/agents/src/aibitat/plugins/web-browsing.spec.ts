import { rendered, startFakeBrowserless } from '@test/fakes/browserless';
import { startFakeOpenAi } from '@test/fakes/openai';
import { startFakeSerper } from '@test/fakes/serper';
import { startHttpServer } from '@test/support/http-server';
import { experimental_webBrowsing } from '.';
import { AIbitat } from '..';

const environment = process.env;
let site, serper, browserless, model;

beforeAll(async () => {
  site = await startHttpServer(({ path }, response) => {
    response.writeHead(200, { 'content-type': 'text/plain' });
    response.end('The ferry leaves at nine.\n'.repeat(path === '/long' ? 400 : 1));
  });
  [serper, browserless, model] = await Promise.all([
    startFakeSerper(),
    startFakeBrowserless(),
    startFakeOpenAi(),
  ]);
});
afterAll(async () => {
  process.env = environment;
  await Promise.all([site, serper, browserless, model].map((server) => server.close()));
});

/** What an agent is given when it calls the function with these arguments. */
async function browse(args, variables = {}) {
  process.env = { WEB_ALLOW_HOSTS: site.host, ...variables };
  const complete = (messages) =>
    messages.at(-1).role === 'function'
      ? { result: messages.at(-1).content }
      : { functionCall: { name: 'web-browsing', arguments: args } };
  const { chats } = await new AIbitat({ provider: { complete }, maxRounds: 2 })
    .use(experimental_webBrowsing())
    .agent('reader', { functions: ['web-browsing'] })
    .start({ from: 'user', to: 'reader', content: 'Look' });
  return chats[1].content;
}

it('searches with Serper', async () => {
  expect(await browse({ query: 'ferries' }, serper.env)).toContain('About ferries');
});

it('reads through Browserless if that is set up, and otherwise directly', async () => {
  browserless.reply(rendered('<p>Rendered timetable</p>', { code: 200 }));
  expect(await browse({ url: site.url }, browserless.env)).toContain('Rendered timetable');
  expect(await browse({ url: site.url })).toContain('The ferry leaves at nine.');
});

it('summarises a long page, or else gives its start', async () => {
  model.always('Nine.');
  expect(await browse({ url: `${site.url}/long` }, model.env)).toBe('Nine.');
  expect(await browse({ url: `${site.url}/long` })).toMatch(/^The ferry.*only the start of the page/s);
});

it('tells the model what went wrong', async () => {
  expect(await browse({})).toContain('"query" or "url"');
  expect(await browse({ query: 'ferries' })).toContain('SERPER_API_KEY');
  expect(await browse({ url: site.url }, { WEB_ALLOW_HOSTS: '' })).toMatch(/^Error: .*public/);
});
