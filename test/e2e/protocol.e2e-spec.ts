import { useLabWorld } from '@test/support/lab-world';
import { ADMIN_KEY, AGENT_KEY } from '@test/support/world';

const HELP = [{ role: 'user', content: 'help' }];
const AUTH = { authorization: `Bearer ${AGENT_KEY}` };

describe('the wire protocol', () => {
  const t = useLabWorld();
  const post = (body, { path = '/v1/chat/completions', headers = AUTH } = {}) =>
    fetch(t.world.url + path, {
      method: 'POST',
      headers,
      body: Buffer.from(typeof body === 'string' ? body : JSON.stringify(body)),
    });

  it('answers with a whole completion, whatever the sampling fields say', async () => {
    const completion = await t.world
      .client()
      .chat.completions.create({ model: 'any', messages: HELP, max_tokens: 1, stop: ['\n'], temperature: 2 });
    const { prompt_tokens, completion_tokens } = completion.usage;
    expect(completion).toEqual({
      id: expect.stringMatching(/^chatcmpl-/),
      object: 'chat.completion',
      created: expect.any(Number),
      model: 'world-interface',
      choices: [
        {
          index: 0,
          message: { role: 'assistant', content: expect.stringContaining('help search'), refusal: null },
          logprobs: null,
          finish_reason: 'stop',
        },
      ],
      usage: { prompt_tokens: 1, completion_tokens, total_tokens: prompt_tokens + completion_tokens },
      world: {
        commands: [
          { environment: 'os', action: 'help', text: '', flags: {}, corrected: false, status: 'ok' },
        ],
      },
    });
  });

  it("satisfies the official client's stream helper, with usage when asked", async () => {
    const request = { model: 'any', messages: HELP, stream_options: { include_usage: true } };
    const completion = await t.world.client().chat.completions.stream(request).finalChatCompletion();
    expect(completion.choices[0]).toMatchObject({
      finish_reason: 'stop',
      message: { role: 'assistant', content: expect.stringContaining('help search') },
    });
    expect(completion.usage.completion_tokens).toBeGreaterThan(0);
  });

  it('sends the role before there is output, and heartbeats in a silence', async () => {
    const response = await post({
      stream: true,
      messages: [{ role: 'user', content: 'lab look hold quiet' }],
    });
    expect(response.headers.get('x-accel-buffering')).toBe('no');
    let events = '';
    for await (const piece of response.body.pipeThrough(new TextDecoderStream())) {
      events += piece;
      if (piece.includes(': ping')) (await t.lab.call('hold quiet')).response.end('at last');
    }
    expect(events).toMatch(
      /^data: [^\n]*"role":"assistant".*: ping.*at last.*"finish_reason":"stop".*data: \[DONE\]\n\n$/s,
    );
  });

  it.each([
    ['world-shell', ['planned']],
    ['openai/world-shell', ['planned']],
    ['world-interface', []],
  ])('reads a bash block as the model %s does', async (model, statuses) => {
    const client = t.world.client();
    const input = 'First a look.\n```bash\nls -la\n```';
    const options = { headers: { 'x-world-dry-run': 'true' } };
    const replies = [
      await client.chat.completions.create({ model, messages: [{ role: 'user', content: input }] }, options),
      await client.responses.create({ model, input }, options),
    ];
    const commands = statuses.map((status) => ({ environment: 'shell', text: 'ls -la', status }));
    const { id } = await client.models.retrieve(model);
    expect(model.endsWith(id)).toBe(true);
    for (const reply of replies) expect(reply).toMatchObject({ model: id, world: { commands } });
  });

  it('lists its models, and knows the first by any name', async () => {
    const client = t.world.client();
    expect((await client.models.list()).data).toMatchObject([
      { id: 'world-interface', object: 'model' },
      { id: 'world-shell', object: 'model' },
      { id: 'world-agent', object: 'model' },
    ]);
    expect((await client.models.retrieve('vendor/other')).id).toBe('world-interface');
  });

  const history = [
    { role: 'developer', content: 'Be brief.' },
    { role: 'assistant', content: null, tool_calls: [] },
    { role: 'tool', content: 'x'.repeat(2_000_000), tool_call_id: '1' },
  ];
  it.each([
    ['unknown fields and no model', { messages: HELP, novelty: { a: 1 }, stream: null, user: null }],
    [
      'content as parts',
      { messages: [{ role: 'user', content: [{ type: 'image_url' }, { type: 'text', text: 'help' }] }] },
    ],
    ['a long history with every role', { messages: [...history, ...HELP, { role: 'assistant' }] }],
    ['a byte-order mark', `\uFEFF${JSON.stringify({ messages: HELP })}`],
    ['a field named __proto__', `{"__proto__": null, "constructor": 1, "messages": ${JSON.stringify(HELP)}}`],
    ['no /v1', { messages: HELP }, { path: '/chat/completions' }],
    ['doubled slashes', { messages: HELP }, { path: '//v1//chat/completions/' }],
    [
      "curl's content type",
      { messages: HELP },
      { headers: { ...AUTH, 'content-type': 'application/x-www-form-urlencoded' } },
    ],
  ])('takes %s', async (_name, body, options = undefined) => {
    expect((await (await post(body, options)).json()).world.commands).toMatchObject([
      { action: 'help', status: 'ok' },
    ]);
  });

  it.each([
    ['no key', 401, /No API key/, { messages: HELP }, { headers: {} }],
    ['a wrong key', 401, /Incorrect API key/, '{', { headers: { authorization: 'Bearer wrong' } }],
    [
      'the admin key',
      401,
      /admin key/,
      { messages: HELP },
      { headers: { authorization: `Bearer ${ADMIN_KEY}` } },
    ],
    ["an agent's key on an admin route", 403, /WORLD_ADMIN_KEY/, {}, { path: '/admin/keys' }],
    ['malformed JSON', 400, /not valid JSON/, '{"messages": ['],
    ['a list as the body', 400, /JSON object/, []],
    ['no messages', 400, /messages must be a list/, {}],
    ['a message with no role', 400, /messages\[1\]/, { messages: [...HELP, null] }],
    ['no user message', 400, /no user message/, { messages: history.slice(0, 1) }],
    ['an overlong command', 400, /100,000/, { messages: [{ role: 'user', content: 'x'.repeat(100_001) }] }],
    [
      'a misspelt dry run',
      400,
      /x-world-dry-run/,
      { messages: HELP },
      { headers: { ...AUTH, 'x-world-dry-run': 'ture' } },
    ],
    ['an overlong agent name', 400, /256/, { messages: HELP, user: 'x'.repeat(257) }],
    ['an unknown route', 404, /POST \/v1\/embeddings/, {}, { path: '/v1/embeddings' }],
    ['a broken path', 400, /url/i, {}, { path: '/v1/%zz' }],
    ['a body over 16 MB', 413, /16 MB/, 'x'.repeat(17_000_000)],
  ])('refuses %s in the envelope', async (_name, status, cause, body, options = undefined) => {
    const response = await post(body, options);
    const { error } = await response.json();
    expect([response.status, error.message]).toEqual([status, expect.stringMatching(cause)]);
    expect(Object.keys(error)).toEqual(['message', 'type', 'param', 'code']);
  });

  it('reads characters that fall between the pieces of a large body', async () => {
    const text = `${'a'.repeat(70_000)}${'€'.repeat(29_000)}`;
    expect((await t.world.run(`exo create_note ${text}`, { agent: 'wide' })).commands[0].text).toBe(text);
  });

  it('names an agent by the header, else by `user`', async () => {
    await post({ user: 'Zoë', messages: [{ role: 'user', content: 'exo create_note mine' }] });
    expect(
      (await t.world.run('exo notes', { agent: Buffer.from('Zoë').toString('latin1') })).screen,
    ).toContain('mine');
    expect((await t.world.run('exo notes')).screen).not.toContain('mine');
  });

  it('describes itself without a key', async () => {
    const get = (path) => fetch(t.world.url + path);
    expect(await (await get('/')).json()).toMatchObject({ base_url: `${t.world.url}/v1` });
    expect(
      await Promise.all(
        ['/healthz', '/readyz', '/docs', '/metrics'].map(async (path) => (await get(path)).status),
      ),
    ).toEqual([200, 200, 200, 401]);
    expect(Object.keys((await (await get('/docs-json')).json()).paths)).toEqual(
      expect.arrayContaining(['/v1/chat/completions', '/admin/keys']),
    );
  });

  it('logs each request under its id, with no key', async () => {
    const id = (
      await post({ messages: HELP }, { path: `/v1/chat/completions?key=${AGENT_KEY}` })
    ).headers.get('x-request-id');
    const [gateway] = t.world.gateways;
    const [line] = await gateway.waitFor(new RegExp(`^.*${id}.*$`, 'm'));
    expect(JSON.parse(line)).toMatchObject({ route: '/v1/chat/completions', status: 200, key: 'default' });
    expect(gateway.output).not.toMatch(new RegExp(`${AGENT_KEY}|${ADMIN_KEY}`));
  });

  it('counts requests, outcomes, corrections and queues', async () => {
    await t.world.run('lab lok around');
    const { body } = await t.world.admin('GET', '/metrics');
    for (const sample of [
      /^world_http_requests_total\{route="\/v1\/chat\/completions",status="200"\} [1-9]/m,
      /^world_http_request_duration_seconds_count\{route="\/v1\/chat\/completions"\} [1-9]/m,
      /^world_commands_total\{environment="lab",status="ok"\} [1-9]/m,
      /^world_corrections_total\{kind="rule"\} 1$/m,
      /^world_queue_wait_seconds_count\{queue="lab"\} [1-9]/m,
      /^world_queue_depth\{queue="lab"\} 0$/m,
    ]) {
      expect(body).toMatch(sample);
    }
  });
});
