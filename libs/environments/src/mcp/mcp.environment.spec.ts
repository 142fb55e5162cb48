import { STDIO_FAKE } from '@test/fakes/mcp-server';
import { commandOf, create, dir, httpFake, mount, run } from '@test/support/mounted-server';
import { until } from '@test/support/until';
import { Settings } from '@world/config';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { builtInEnvironments } from '..';

const processOf = async (environment) => JSON.parse((await run(environment, 'getProcess')).output.text);

it('mounts a server whose name is taken under another', () => {
  const path = join(dir, 'taken.json');
  const names = ['Search', 'search-mcp', 'shell', 'meme_magic', 'jobs', 'files'];
  writeFileSync(
    path,
    JSON.stringify({ mcpServers: Object.fromEntries(names.map((name) => [name, STDIO_FAKE])) }),
  );
  const environments = builtInEnvironments(
    new Settings({ WORLD_MCP_CONFIG: path, SHELL_SANDBOX: 'off' }),
    {},
  );
  expect(environments.slice(-names.length).map(({ name }) => name)).toEqual([
    'search-mcp-mcp',
    'search-mcp',
    'shell-mcp',
    'meme_magic-mcp',
    'jobs-mcp',
    'files',
  ]);
});

describe('a stdio server', () => {
  it('has a command for each tool of every page, less the disabled ones', async () => {
    const environment = await mount({ ...STDIO_FAKE, disabledTools: ['hang'] });
    expect(environment.commands.map(({ name, effect }) => `${name} ${effect}`)).toEqual([
      'echo read',
      'getProcess read',
      'fail risky',
      'refuse risky',
      'crash risky',
      'grow risky',
      'list_resources read',
      'read_resource read',
    ]);
    expect(commandOf(environment, 'echo')).toMatchObject({
      summary: 'Repeats its arguments',
      details: 'They come back as JSON.',
    });
    expect(environment.details).toBe('Be gentle.');
  });

  it('gets its own settings and no others', async () => {
    const environment = await mount(
      {
        ...STDIO_FAKE,
        args: [...STDIO_FAKE.args, '${env:PLACE}'],
        env: { A: '${TOKEN}', B: '${NONE:-b}', C: 3 },
      },
      { TOKEN: 'a $& b', PLACE: 'two words', OTHER: 'secret' },
    );
    const { env, argv } = await processOf(environment);
    expect(env).toMatchObject({ A: 'a $& b', B: 'b', C: '3' });
    expect(env).not.toHaveProperty('OTHER');
    expect(env).not.toHaveProperty('NODE_ENV');
    expect(argv).toEqual(['two words']);
  });

  it('shows error results, refusals and resources as outside text', async () => {
    const environment = await mount(STDIO_FAKE);
    const shown = (text, failed) => ({ output: { outside: 'fake', text }, failed });
    expect(await run(environment, 'fail')).toEqual(shown('The printer is on fire', true));
    expect(await run(environment, 'refuse')).toEqual(shown('Not today', true));
    expect(await run(environment, 'list_resources')).toEqual(shown('memo://one | First memo', false));
    expect(await run(environment, 'read_resource', { text: 'memo://one' })).toEqual(
      shown('[resource: memo://one]\nBuy milk', false),
    );
  });

  it('keeps its process over a cancelled call', async () => {
    const environment = await mount(STDIO_FAKE);
    const { pid } = await processOf(environment);
    await expect(run(environment, 'hang', { signal: AbortSignal.timeout(20) })).rejects.toThrow();
    expect((await processOf(environment)).pid).toBe(pid);
  });

  it('follows a change of tools', async () => {
    const environment = await mount(STDIO_FAKE);
    expect((await run(environment, 'grow')).output).toMatchObject({ text: 'Done, with no output.' });
    await until(() => expect(commandOf(environment, 'grown')).toBeDefined());
  });

  it('keeps its tools through a crash, and comes back by itself', async () => {
    const environment = await mount(STDIO_FAKE);
    const { pid } = await processOf(environment);
    await expect(run(environment, 'crash')).rejects.toMatchObject({ options: { uncertain: true } });
    expect(environment.details).toContain('is down: it closed the connection');
    expect(commandOf(environment, 'echo')).toBeDefined();
    await until(() => expect(environment.details).toBe('Be gentle.'));
    expect((await processOf(environment)).pid).not.toBe(pid);
  });

  it('ends with its environment', async () => {
    const environment = await mount(STDIO_FAKE);
    const { pid } = await processOf(environment);
    await environment.stop();
    expect(() => process.kill(pid, 0)).toThrow('ESRCH');
  });

  it.each([
    [{ command: join(dir, 'missing') }, 'its command could not be started (ENOENT)'],
    [{ ...STDIO_FAKE, env: { A: '${UNSET}' } }, '${UNSET} is not set'],
    [{ command: process.execPath, args: ['-e', ''] }, 'it closed the connection'],
  ])('starts all the same when it is down: %j', async (entry, reason) => {
    const environment = await mount(entry);
    expect(environment.commands).toEqual([]);
    expect(environment.details).toContain(`is down: ${reason}.`);
  });
});

describe('an HTTP server', () => {
  it.each([
    ['/mcp', undefined],
    ['/sse', 'sse'],
    ['/sse', undefined],
  ])('is called at %s with type %s, with its headers', async (path, type) => {
    const { url } = await httpFake({ token: 'sesame' });
    const entry = { type, url: url + path, headers: { Authorization: 'Bearer ${TOKEN}' } };
    const { output } = await run(await mount(entry, { TOKEN: 'sesame' }), 'echo', {
      message: 'hi',
      times: '2',
    });
    expect(output.text).toBe('{"message":"hi","times":2}');
  });

  it.each([
    [404, ''],
    [400, 'Bad Request: No valid session ID provided'],
  ])('gets a new session after refusing the old one with %i', async (status, body) => {
    const fake = await httpFake();
    const environment = await mount({ url: `${fake.url}/mcp` });
    fake.forgetSessions(status, body);
    expect((await run(environment, 'echo', { message: 'hi' })).output.text).toBe('{"message":"hi"}');
  });

  it('is not sent a call again after any other 400', async () => {
    const fake = await httpFake();
    const environment = await mount({ url: `${fake.url}/mcp` });
    fake.forgetSessions(400, 'The ledger is out of balance');
    await expect(run(environment, 'fail')).rejects.toThrow('HTTP 400');
    expect(fake.callsOf('fail')).toHaveLength(1);
  });

  it('is not sent a call again when the connection breaks', async () => {
    const fake = await httpFake();
    const environment = await mount({ url: `${fake.url}/mcp` });
    await expect(run(environment, 'crash')).rejects.toMatchObject({ options: { uncertain: true } });
    expect(fake.callsOf('crash')).toHaveLength(1);
  });

  it.each([
    [403, { transient: false, uncertain: false }],
    [429, { transient: true, uncertain: false }],
    [502, { transient: true, uncertain: true }],
  ])('fails a call on HTTP %i', async (status, options) => {
    const fake = await httpFake();
    const environment = await mount({ url: `${fake.url}/mcp` });
    fake.status = status;
    await expect(run(environment, 'fail')).rejects.toMatchObject({ options });
  });

  it('is mounted when it comes up late', async () => {
    const fake = await httpFake();
    fake.status = 503;
    const environment = await mount({ url: `${fake.url}/mcp` });
    expect(environment.details).toContain('is down: it answered HTTP 503');
    fake.status = undefined;
    await until(() => expect(commandOf(environment, 'echo')).toBeDefined());
  });
});

describe('check', () => {
  const check = async (...args) => (await create(...args).check(AbortSignal.timeout(30_000)))[0];

  it('counts the commands of a server that works', async () => {
    expect(await check(STDIO_FAKE)).toEqual({
      subject: 'MCP server fake',
      state: 'ok',
      detail: '9 commands',
    });
  });

  it('gives what a failing server printed, without its secrets', async () => {
    const args = ['-e', 'console.error("Bad key", process.env.KEY)'];
    const row = await check(
      { command: process.execPath, args, env: { KEY: '${KEY}' } },
      { KEY: 'very-secret' },
    );
    expect(row).toMatchObject({
      state: 'failing',
      detail: expect.stringContaining('It printed: Bad key [hidden]'),
    });
  });

  it('shows no part of a secret at which the output is cut', async () => {
    const args = ['-e', 'console.error(process.env.KEY, "x".repeat(990))'];
    const { detail } = await check({ command: process.execPath, args, env: { KEY: 'very-long-secret' } });
    expect(detail).toContain('It printed: [hidden] xxx');
  });

  it('names refused credentials', async () => {
    const { url } = await httpFake({ token: 'sesame' });
    expect((await check({ url: `${url}/mcp` })).detail).toContain('it refused the credentials (HTTP 401)');
  });
});
