import { expectConsoleAt } from '@test/support/console-files';
import { writeFiles } from '@test/support/files';
import { startHttpServer } from '@test/support/http-server';
import { LocalStack } from '@test/support/stack/local-stack';
import { copyProject } from '@test/support/stack/project';
import { removeDir } from '@test/support/temp';
import { describeWith } from '@test/support/tools';
import { until } from '@test/support/until';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, readdirSync } from 'node:fs';
import { createServer, request as httpRequest } from 'node:http';
import { join } from 'node:path';
import { buffer, json, text as textOf } from 'node:stream/consumers';
import OpenAI from 'openai';

const FILE_SERVER = require.resolve('@modelcontextprotocol/server-filesystem/dist/index.js');
const PLUGIN = `module.exports = {
  name: 'ferry',
  summary: 'Boats',
  commands: [{
    name: 'wait',
    summary: 'Wait for one',
    effect: 'read',
    async run(input, { write, signal }) {
      write('Waiting.\\n');
      return (await fetch(process.env.FERRY_URL, { signal })).text();
    },
  }],
};`;

describeWith(
  'compose',
  'nginx',
  'redis',
  'postgres',
)("the compose file's services, as local processes", () => {
  const project = copyProject();
  const waiting = [];
  let stack, ferry, client;

  const request = (content, history = []) => ({
    model: 'world-interface',
    messages: [...history, { role: 'user', content }],
  });
  const run = async (...args) =>
    (await client.chat.completions.create(request(...args))).choices[0].message.content;

  beforeAll(async () => {
    ferry = await startHttpServer((_request, response) => waiting.push(response));
    const files = { command: process.execPath, args: [FILE_SERVER, project.dir] };
    writeFiles(project.dir, {
      '.env': `FERRY_URL=${ferry.url}\nWORLD_MCP_CONFIG=my-servers.json\n`,
      'my-servers.json': { mcpServers: { files } },
      'plugins/ferry.js': PLUGIN,
    });
    await project.initEnv();
    stack = new LocalStack(await project.config());
    await stack.up();
    const apiKey = stack.services.gateway.environment.WORLD_INTERFACE_KEY;
    client = new OpenAI({ apiKey, baseURL: `${stack.url}/v1`, maxRetries: 0 });
  }, 180_000);

  afterAll(async () => {
    await stack?.down();
    await ferry?.close();
    removeDir(project.dir);
  });

  it('keeps notes, and runs the shell on the shell worker and its volume', async () => {
    await run('exo create_note the ferry leaves at nine');
    expect(await run('exo notes')).toContain('the ferry leaves at nine');
    expect(await run('shell run echo $((6 * 7)) | tee answer.txt')).toContain('42');

    const hasAnswer = ({ root }) =>
      existsSync(join(root, 'data')) &&
      readdirSync(join(root, 'data'), { recursive: true }).some((path) => path.endsWith('answer.txt'));
    expect(stack.instances.filter(hasAnswer).map(({ name }) => name)).toEqual(['shell-worker']);
  });

  it("streams a mounted plugin's output through the proxy as it comes", async () => {
    let screen = '';
    for await (const chunk of await client.chat.completions.create({
      ...request('ferry wait'),
      stream: true,
    })) {
      const text = chunk.choices[0]?.delta.content ?? '';
      screen += text;
      if (text.includes('Waiting.')) await until(() => waiting.pop().end('Here it is.'));
    }
    expect(screen).toMatch(/Waiting\.\s+Here it is\./);
  });

  it('offers the MCP servers that only the workers know of', async () => {
    await until(async () =>
      expect(await run(`files list_directory ${project.dir}`)).toContain('my-servers.json'),
    );
  });

  it("takes bodies up to 16 MB, and refuses larger ones in OpenAI's envelope", async () => {
    const historyOf = (megabytes) => [{ role: 'assistant', content: 'x'.repeat(megabytes * 2 ** 20) }];
    expect(await run('help', historyOf(15.9))).toContain('exo');
    await expect(run('help', historyOf(16.1))).rejects.toMatchObject({
      status: 413,
      message: expect.stringContaining('16 MB'),
    });
  });

  it.each(['/v1/workspace', '/workspace'])('lets a larger file through, on %s alone', async (route) => {
    const [url, body] = [`${stack.url}${route}/a%20b%25.bin`, randomBytes(20 * 2 ** 20)];
    const headers = { authorization: `Bearer ${client.apiKey}` };
    const written = await fetch(url, { method: 'PUT', headers, body });
    expect(await written.json()).toEqual({ status: 'ok', path: '/workspace/a b%.bin', size: body.length });
    expect((await buffer((await fetch(url, { headers })).body)).equals(body)).toBe(true);
    const elsewhere = await fetch(`${stack.url}${route}s`, { method: 'PUT', headers, body });
    expect((await elsewhere.json()).error.code).toBe('request_too_large');
  });

  it("serves the console, whose cookie brings a large file to the shell worker and the workers' checks back", async () => {
    await expectConsoleAt(stack.url);
    const headers = { origin: stack.url, 'x-world-console': '1', cookie: '' };
    const send = (method, path, body) => fetch(`${stack.url}/admin/${path}`, { method, headers, body });
    const token = stack.services.gateway.environment.WORLD_ADMIN_KEY;
    const session = await send('POST', 'session', JSON.stringify({ token }));
    [headers.cookie] = session.headers.get('set-cookie').split(';');

    const { id } = await (await send('POST', 'agents', '{"key": "default", "name": "clerk"}')).json();
    const body = randomBytes(20 * 2 ** 20);
    expect(await (await send('PUT', `agents/${id}/files/a.bin`, body)).json()).toMatchObject({
      size: body.length,
    });
    const { data } = await (await send('POST', 'doctor')).json();
    expect(data).toContainEqual(expect.objectContaining({ subject: 'ferry', state: 'ok' }));
  });

  it('finds a gateway that was added later, and passes over those that are gone', async () => {
    const first = stack.named('gateway');
    const added = await stack.add('gateway');
    await until(async () => {
      await run('help');
      expect(added.child.output).toContain('/v1/chat/completions');
    });
    await first[0].child.stop('SIGKILL');
    for (let turn = 0; turn < 10; turn++) expect(await run('exo notes')).toContain('ferry');
  });

  describe("with plain servers in the gateways' places", () => {
    let servers, handle;
    const post = async () =>
      (await once(httpRequest(stack.url, { method: 'POST' }).end('{}'), 'response'))[0];

    beforeAll(async () => {
      const replace = async ({ child, address }) => {
        await child.stop('SIGKILL');
        const server = createServer((incoming, response) => handle(incoming, response));
        await once(server.listen({ port: stack.ports[3000], host: address, backlog: 4096 }), 'listening');
        return server;
      };
      servers = await Promise.all(stack.named('gateway').map(replace));
    });
    afterAll(() => servers.forEach((server) => server.close().closeAllConnections()));

    it('never resends a POST that a gateway took', async () => {
      handle = jest.fn((incoming) => incoming.resume().on('end', () => incoming.socket.destroy()));
      const response = await post();
      expect(response.statusCode).toBe(502);
      expect((await json(response)).error.message).toContain('may have run');
      expect(handle).toHaveBeenCalledTimes(1);
    });

    it.each(['PUT', 'DELETE'])('gives a %s one Idempotency-Key, however often it is sent', async (method) => {
      const keys = [];
      handle = (incoming) => keys.push(incoming.headers['idempotency-key']) && incoming.socket.destroy();
      await once(httpRequest(`${stack.url}/v1/workspace/a`, { method }).end(), 'response');
      expect([...new Set(keys)]).toEqual([expect.stringMatching(/^\w{32}$/)]);
    });

    it('holds 2,000 streams open at once', async () => {
      const open = [];
      handle = (_incoming, response) => {
        open.push(response);
        response.write('first ');
      };
      const responses = await Promise.all(Array.from({ length: 2000 }, post));
      for (const response of open) response.end('last');
      const bodies = await Promise.all(responses.map(textOf));
      expect(new Set(bodies)).toEqual(new Set(['first last']));
    });
  });
});
