import { freePort } from '@test/support/child';
import { sendJson, startHttpServer } from '@test/support/http-server';
import { GatewayClient } from '.';

const KEY = 'the-agents-key';
const HELP = [{ role: 'user', content: 'help' }];
const world = { commands: [{ status: 'ok', replayed: true }] };
const piece = (content) => ({ choices: [{ delta: { content } }] });

const json = (status, body, headers) => (response) => sendJson(response, status, body, headers);
const refusal = (status, message, headers) => json(status, { error: { message } }, headers);
const page = (status) => (response) =>
  response.writeHead(status, { 'content-type': 'text/html' }).end('<p>Hi');
const completion = json(200, { choices: [{ message: { content: 'A screen' } }], world });
const events =
  (chunks, end = 'end') =>
  (response) => {
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    response.write(chunks.map((chunk) => `data: ${JSON.stringify(chunk)}\n\n`).join(''), () =>
      response[end]?.(),
    );
  };

let server, client, answer;

beforeAll(async () => {
  server = await startHttpServer((_request, response) => answer(response));
  client = new GatewayClient({ url: `${server.url}/v1/`, key: KEY });
});
beforeEach(() => (server.requests.length = 0));
afterAll(() => server.close());

it('sends a turn with its options, and gives the screen and what ran', async () => {
  answer = completion;
  const options = { agent: '🦊', dryRun: true, bare: true, opening: 'never', idempotencyKey: 'once' };
  expect(await client.run(HELP, options)).toEqual({ screen: 'A screen', ...world });
  expect(server.requests[0]).toMatchObject({
    path: '/v1/chat/completions',
    json: { user: '🦊', messages: HELP },
    headers: {
      authorization: `Bearer ${KEY}`,
      'x-world-dry-run': 'true',
      'x-world-frame': 'none',
      'x-world-opening': 'never',
      'idempotency-key': 'once',
    },
  });
});

it.each([KEY, undefined])("takes nothing from OpenAI's variables, with the key %s", async (key) => {
  const variables = {
    OPENAI_API_KEY: 'vendors-key',
    OPENAI_ADMIN_KEY: 'vendors-admin-key',
    OPENAI_BASE_URL: `${server.url}/vendors`,
    OPENAI_ORG_ID: 'vendors-organisation',
    OPENAI_PROJECT_ID: 'vendors-project',
    OPENAI_CUSTOM_HEADERS: 'X-Extra: vendors-header\nnot a name: x',
    OPENAI_LOG: 'debug',
  };
  jest.replaceProperty(process, 'env', { ...variables });
  const logs = ['debug', 'info', 'warn'].map((level) => jest.spyOn(console, level));
  try {
    answer = completion;
    await new GatewayClient({ url: server.url, key }).run(HELP);
    const [{ path, headers }] = server.requests;
    expect(JSON.stringify({ path, headers })).not.toContain('vendors');
    expect(headers.authorization).toBe(key && `Bearer ${key}`);
    expect(logs.flatMap(({ mock }) => mock.calls)).toEqual([]);
    expect(process.env).toEqual(variables);
  } finally {
    jest.restoreAllMocks();
  }
});

it.each(['end', 'destroy'])('streams a screen, whose last chunk counts, up to the %s', async (end) => {
  answer = events([piece('A '), piece('screen'), { choices: [], world }], end);
  const pieces = [];
  const reply = await client.run(HELP, { onText: (text) => pieces.push(text) });
  expect({ pieces, ...reply }).toEqual({ pieces: ['A ', 'screen'], screen: 'A screen', ...world });
});

it.each([
  ['a wrong key', refusal(401, 'No'), 'auth', /refused the key. Check WORLD_INTERFACE_KEY/],
  ['a refusal that quotes the key', refusal(400, `Bad ${KEY}.`), 'request', /^Bad \[hidden\]\.$/],
  ['a limit', refusal(429, 'Full'), 'rate-limit', /^Full$/],
  ["a proxy's error", page(502), 'server', /answered HTTP 502/],
  ['another server', page(200), 'malformed', /not answer like a gateway/],
  ['another server with no such route', page(404), 'malformed', /HTTP 404.*WORLD_URL/],
  ['a hang-up', (response) => response.destroy(), 'cut', /No gateway answers/],
])('names %s, and sends nothing again', async (_name, reply, fault, message) => {
  answer = reply;
  const calls = [() => client.run(HELP), () => client.run(HELP, { onText() {} }), () => client.probe()];
  for (const call of calls) {
    await expect(call()).rejects.toMatchObject({ fault, message: expect.stringMatching(message) });
  }
  expect(server.requests).toHaveLength(calls.length);
});

it.each([
  ['ends early', events([piece('A')]), /may have run/],
  ['breaks', events([piece('A')], 'destroy'), /may have run/],
  ['reports a failure', events([{ error: { message: 'It failed.' } }]), /^It failed\.$/],
])('says so when a stream %s', async (_name, reply, message) => {
  answer = reply;
  await expect(client.run(HELP, { onText() {} })).rejects.toThrow(message);
});

it('passes on how long the gateway asks it to wait', async () => {
  answer = refusal(503, 'Away', { 'retry-after': '2' });
  await expect(client.run(HELP)).rejects.toMatchObject({ status: 503, transient: true, retryAfterMs: 2000 });
});

it("throws the signal's reason in the middle of a stream", async () => {
  answer = events([piece('A')], 'stall');
  const cancel = new AbortController();
  const onText = () => cancel.abort(new Error('Enough'));
  await expect(client.run(HELP, { onText, signal: cancel.signal })).rejects.toThrow('Enough');
});

it("tells a gateway that is slow from one that is absent, and from a model's host", async () => {
  answer = () => {};
  await expect(client.probe({ timeoutMs: 1 })).rejects.toMatchObject({ fault: 'timeout' });
  const absent = new GatewayClient({ url: `http://127.0.0.1:${await freePort()}`, key: KEY });
  await expect(absent.probe()).rejects.toMatchObject({ fault: 'unreachable', status: undefined });
  answer = json(200, { data: [{ id: 'llama' }] });
  await expect(client.probe()).rejects.toMatchObject({ fault: 'malformed' });
});
