import { createOpenAI } from '@ai-sdk/openai';
import { ChatOpenAI } from '@langchain/openai';
import { output, script } from '@test/support/agent-script';
import { AGENT_KEY } from '@test/support/gateway-driver';
import { advanceUntil, useHostedOs } from '@test/support/hosted-os';
import { clock, RETRY, useTestOs } from '@test/support/test-os';
import { RunsService } from '@world/runs';
import { Store } from '@world/store';
import { generateText, streamText } from 'ai';

const startOs = useHostedOs();
const model = 'world-agent';
const user = (content) => ({ role: 'user', content });

/** Sends a task, or a whole conversation. The clock has to run for it to be answered. */
function send(os, task, { key, headers, signal, ...body } = {}) {
  const messages = typeof task === 'string' ? [user(task)] : task;
  return os.client({ key }).chat.completions.create({ model, messages, ...body }, { headers, signal });
}

async function ask(...request) {
  const completion = await clock.advanceUntil(send(...request));
  return { ...completion, ...completion.world, text: completion.choices[0].message.content };
}

const runsOf = (os) => os.app.get(RunsService).list({ limit: 1000 });
const addKey = async (os, rules) =>
  (await os.admin('POST', '/admin/keys', { name: 'team', ...rules })).body.key;
const heldJob = (os) =>
  advanceUntil(async () => {
    const { data } = (await os.admin('GET', '/admin/approvals')).body;
    expect(data).toHaveLength(1);
    return data[0];
  });

describe('a task', () => {
  it('is answered with the output, the real usage and the commands that ran', async () => {
    const os = await startOs();
    const reply = await ask(os, script('lab make tea', output('Tea is ready.')), {
      model: 'openai/world-agent',
    });
    expect(reply).toMatchObject({
      model,
      text: 'Tea is ready.',
      run: { id: expect.stringMatching(/^run_/), status: 'completed' },
      commands: [{ environment: 'lab', action: 'make', text: 'tea', status: 'ok' }],
    });
    // Two calls of the run's model, and the seven tokens that the lab's command counts.
    expect(reply.usage).toEqual({ prompt_tokens: 22, completion_tokens: 21, total_tokens: 43 });
  });

  it('runs as the agent that is named, with system messages as instructions and the others as context', async () => {
    const os = await startOs();
    const picture = { type: 'image_url', image_url: { url: 'data:,' } };
    const messages = [
      { role: 'developer', content: 'Be brief.' },
      user([{ type: 'text', text: 'I am Ada.' }, picture]),
      { role: 'assistant', content: 'Hello, Ada.' },
      user('Who am I?'),
    ];
    await ask(os, messages, { user: 'scout' });
    expect(await runsOf(os)).toMatchObject([{ agent: { name: 'scout' }, task: 'Who am I?' }]);
    const [system, first] = os.model.calls[0].messages;
    expect(system.content).toContain('Be brief.');
    expect(first.content).toMatch(/User: I am Ada.\n\[An attachment is left out.*\n\nAssistant: Hello, Ada./);
  });

  it('streams its progress apart from its answer', async () => {
    const os = await startOs();
    const task = script({ step: 'think', content: 'Boil first.' }, 'lab make hold', output('Ready.'));
    const stream = await send(os, task, { stream: true, stream_options: { include_usage: true } });
    const chunks = [];
    const reading = (async () => {
      for await (const chunk of stream) chunks.push(chunk);
    })();
    const joined = (field) => chunks.map(({ choices }) => choices[0]?.delta[field] ?? '').join('');

    await advanceUntil(() => expect(joined('reasoning_content')).toContain('waiting for a command'));
    expect(joined('content')).toBe('');
    await clock.advance(20_000);
    (await os.lab.call('hold')).end();
    await clock.advanceUntil(reading);
    expect(joined('reasoning_content')).toMatch(
      /^Run run_.*Boil first.*Running: lab make hold.*lab make: ok/s,
    );
    expect(joined('content')).toBe('Ready.');
    expect(chunks.at(-2).world).toMatchObject({ run: { status: 'completed' }, commands: [{ status: 'ok' }] });
    expect(chunks.at(-1).usage.total_tokens).toBe(61);
  });

  it('says why its run stopped', async () => {
    const os = await startOs();
    os.model.reply({ error: 'credit' });
    const { text, run } = await ask(os, 'Make tea');
    expect(run).toMatchObject({ status: 'stopped', reason: 'error' });
    expect(text).toMatch(new RegExp(`^Run ${run.id} stopped .*(credit|quota)`));
  });

  it.each([
    ['an empty task', ' \n', 'empty_task'],
    ['a long task', 'x'.repeat(100_001), 'command_too_long'],
    [
      'long instructions',
      [{ role: 'system', content: 'x'.repeat(100_001) }, user('Go')],
      'instructions_too_long',
    ],
  ])('refuses %s', async (_, task, code) => {
    await expect(send(await startOs(), task, { stream: true })).rejects.toMatchObject({ status: 400, code });
  });

  it('starts no run for a dry run or for a title', async () => {
    const os = await startOs();
    const dry = await ask(os, 'Make tea', { headers: { 'X-World-Dry-Run': 'true' } });
    expect(dry.commands).toMatchObject([{ environment: 'agent', action: 'run', status: 'planned' }]);
    expect((await ask(os, 'Generate a title for this conversation:\n\nUser: Make tea')).text).toBe(
      'Make tea',
    );
    expect(await runsOf(os)).toEqual([]);
  });

  it('shares its queries with the other tasks that wait', async () => {
    const os = await startOs();
    const tasks = Array.from({ length: 20 }, (_, index) => `hold ${index}`);
    const replies = Promise.all(tasks.map((text) => send(os, script(`lab make ${text}`))));
    await advanceUntil(async () =>
      expect((await runsOf(os)).filter(({ status }) => status === 'waiting')).toHaveLength(20),
    );
    const looks = jest.spyOn(os.app.get(Store).runs, 'versions');
    await advanceUntil(() => expect(looks.mock.lastCall[0]).toHaveLength(20));
    for (const text of tasks) (await os.lab.call(text)).end();
    expect((await clock.advanceUntil(replies)).map(({ world }) => world.run.status)).toEqual(
      tasks.map(() => 'completed'),
    );
  });
});

describe('a resend', () => {
  it('joins the run of a client that has left', async () => {
    const os = await startOs();
    const task = script('lab make hold', output('Ready.'));
    const leaving = new AbortController();
    const first = send(os, task, { signal: leaving.signal });
    const call = await clock.advanceUntil(os.lab.call('hold'));
    leaving.abort();
    await expect(first).rejects.toThrow();
    call.end();
    expect(await ask(os, task, { headers: RETRY })).toMatchObject({
      text: 'Ready.',
      run: { replayed: true },
    });
    expect(await runsOf(os)).toHaveLength(1);
    expect(os.lab.started()).toEqual(['hold']);
  });

  it('starts the run that a failed gateway had been allowed, and is charged once', async () => {
    const os = await startOs();
    const options = {
      key: await addKey(os, { budgets: { 'agent run': '1/h' } }),
      headers: { 'Idempotency-Key': 'a' },
    };
    jest.spyOn(os.app.get(RunsService), 'start').mockRejectedValueOnce(new Error('It died.'));
    await expect(send(os, 'Make tea', options)).rejects.toMatchObject({ status: 500 });
    const replies = await Promise.all([ask(os, 'Make tea', options), ask(os, 'Make tea', options)]);
    expect(replies).toMatchObject([{ run: { status: 'completed' } }, { run: { id: replies[0].run.id } }]);
  });

  it('is not taken for a command with the same key, and an unmarked repeat is a new task', async () => {
    const os = await startOs();
    const headers = { 'Idempotency-Key': 'a' };
    await os.run('lab make tea', { headers, history: [] });
    await expect(send(os, 'lab make tea', { headers })).rejects.toMatchObject({
      code: 'idempotency_key_reused',
    });
    expect((await ask(os, 'Go')).run.id).not.toBe((await ask(os, 'Go')).run.id);
  });
});

describe('a long wait', () => {
  it('ends with the id of the run, which a later message can ask for', async () => {
    const os = await startOs({ env: { WORLD_WAIT_SECONDS: '30' } });
    const { text, run, commands } = await ask(os, script('lab make hold', output('Ready.')));
    expect([run.status, commands[0].status]).toEqual(['waiting', 'pending']);
    expect(text).toContain(`GET /v1/responses/${run.id}`);
    (await os.lab.call('hold')).end();
    expect((await ask(os, run.id)).text).toBe('Ready.');
    expect((await ask(os, run.id, { key: await addKey(os) })).text).toMatch(/has no run/);
    expect(await runsOf(os)).toHaveLength(1);
  });

  it('ends sooner if it is for an operator, unless that one is quick', async () => {
    const os = await startOs({ env: { WORLD_WAIT_SECONDS: '3600' } });
    const key = await addKey(os, { approve: ['lab launch'] });
    const quick = send(os, script('lab launch one', output('Launched.')), { key });
    const { id } = await heldJob(os);
    await clock.advance(3000);
    await os.admin('POST', `/admin/approvals/${id}/approve`);
    expect((await clock.advanceUntil(quick)).choices[0].message.content).toBe('Launched.');

    const sentAt = Date.now();
    expect((await ask(os, script('lab launch two'), { key })).text).toContain("an operator's approval");
    expect(Date.now() - sentAt).toBeLessThan(600_000);
  });

  it('ends sooner if the run has asked the operators a question', async () => {
    const os = await startOs({ env: { WORLD_WAIT_SECONDS: '3600' } });
    const sentAt = Date.now();
    expect((await ask(os, script('inbox ask "May I?"'))).text).toContain("an operator's answer");
    expect(Date.now() - sentAt).toBeLessThan(600_000);
  });

  it('ends sooner if the run is paused', async () => {
    const os = await startOs({ env: { WORLD_WAIT_SECONDS: '3600' } });
    const reply = send(os, script('lab make hold'));
    const call = await clock.advanceUntil(os.lab.call('hold'));
    await os.admin('POST', '/admin/pause', {});
    call.end();
    expect((await clock.advanceUntil(reply)).choices[0].message.content).toContain('is paused');
  });
});

describe('agent run', () => {
  it.each([
    ['allow list', { allow: ['lab *'] }, /not allowed to run agent run/],
    ['budget', { budgets: { 'agent run': '0/h' } }, /budget of 0\/h/],
  ])("meets the key's %s, and a denial starts no run", async (_, rules, reason) => {
    const os = await startOs();
    const reply = await ask(os, 'Make tea', { key: await addKey(os, rules) });
    expect(reply).toMatchObject({ text: expect.stringMatching(reason), commands: [{ status: 'denied' }] });
    expect(await runsOf(os)).toEqual([]);
  });

  it.each([
    ['approve', 'completed', 1],
    ['reject', 'stopped', 0],
  ])('waits for an operator to %s it', async (decision, status, calls) => {
    const os = await startOs();
    const options = {
      key: await addKey(os, { approve: ['agent run'] }),
      headers: { 'Idempotency-Key': 'a' },
    };
    const { run, text } = await ask(os, 'Make tea', options);
    expect(text).toContain("an operator's approval");
    expect(os.model.calls).toEqual([]);
    const { id, command } = await heldJob(os);
    expect(command).toMatch(/^agent run .?Make tea/);
    await os.admin('POST', `/admin/approvals/${id}/${decision}`, {});
    expect((await ask(os, 'Make tea', options)).run).toMatchObject({ id: run.id, status });
    expect(os.model.calls).toHaveLength(calls);
  });

  it('is audited, and hidden from agents', async () => {
    const os = await startOs();
    await ask(os, 'Make tea');
    await advanceUntil(async () =>
      expect((await os.admin('GET', '/admin/audit')).body.data).toMatchObject([
        { environment: 'agent', action: 'run', status: 'ok' },
      ]),
    );
    expect((await os.run('help')).screen).not.toContain('hosted agent');
    expect((await os.run('agent run Make tea')).commands).toEqual([]);
  });

  it('steps aside for a plugin of that name', async () => {
    const run = { name: 'run', effect: 'read', summary: 'Ours', run: () => 'The plugin ran.' };
    const os = await startOs({ plugins: [{ name: 'agent', summary: 'a plugin', commands: [run] }] });
    expect((await ask(os, script('agent run'))).text).toContain('The plugin ran.');
  });
});

describe('with no model', () => {
  const startBareOs = useTestOs();

  it('says so at once', async () => {
    const os = await startBareOs();
    expect((await send(os, 'Make tea')).choices[0].message.content).toMatch(/must set .*AGENT_BASE_URL/);
    expect(await runsOf(os)).toEqual([]);
  });
});

describe('other clients', () => {
  it('serves the AI SDK, whose later turns refer to earlier answers', async () => {
    const os = await startOs();
    const world = createOpenAI({ baseURL: `${os.url}/v1`, apiKey: AGENT_KEY })(model);
    const messages = [user(script('lab make tea', output('Tea is ready.')))];
    const first = streamText({ model: world, messages });
    expect(await clock.advanceUntil(Promise.resolve(first.text))).toBe('Tea is ready.');
    expect(await first.reasoningText).toContain('Running: lab make tea');

    messages.push(...(await first.response).messages, user('And now?'));
    const second = await clock.advanceUntil(generateText({ model: world, messages }));
    expect(second.text).toMatch(/\n\nAssistant: Tea is ready.\n\nNow:\nAnd now\?$/);
  });

  it('serves LangChain', async () => {
    const os = await startOs();
    const world = new ChatOpenAI({ model, apiKey: AGENT_KEY, configuration: { baseURL: `${os.url}/v1` } });
    expect((await clock.advanceUntil(world.invoke(script(output('Ready.'))))).text).toBe('Ready.');
  });
});
