import { startFakeAnthropic } from '@test/fakes/anthropic';
import { answerAfterCalls, messages, refusal, streamOf, toolCalls } from '@test/fakes/chat-requests';
import { startFakeOpenAi } from '@test/fakes/openai';
import { startFakePerplexity } from '@test/fakes/perplexity';
import { createChatModel } from '../create-chat-model';

let fake;
afterEach(() => fake.close());

function askerWith(config) {
  const model = createChatModel({ ...fake.config, ...config });
  return (request) => model.complete({ messages, maxTokens: 100, onText() {}, ...request });
}

describe.each([
  ['plain', undefined],
  ['streamed', () => {}],
])('after a tool call, %s', (_, onText) => {
  it.each([
    { onCall: { extra_content: { google: { thought_signature: 'c2ln' } } } },
    { onMessage: { reasoning_content: 'The table will say.' } },
    { onMessage: { reasoning: 'Hm.', reasoning_details: [{ type: 'reasoning.encrypted', data: 'YQ' }] } },
  ])('a Chat Completions host gets back %j', async (fields) => {
    fake = await startFakeOpenAi();
    fake.reply({ toolCalls, ...fields }, 'At noon.');
    expect(await answerAfterCalls(askerWith(), onText)).toBe('At noon.');
  });

  it('a host that refuses its own fields gets the turn without them', async () => {
    fake = await startFakeOpenAi();
    const message = { reasoning: 'Hm.', tool_calls: [{ id: 'a', function: { name: 'tide' } }] };
    const unsupported = refusal("'messages.1': property 'reasoning' is unsupported");
    fake.reply({ status: 200, body: { choices: [{ message }] } }, unsupported, 'At noon.');
    expect(await answerAfterCalls(askerWith(), onText)).toBe('At noon.');
    expect(fake.calls.slice(1).map((call) => call.messages[1].reasoning)).toEqual(['Hm.', undefined]);
  });

  it('Anthropic gets back its thinking, text and calls in their order', async () => {
    fake = await startFakeAnthropic();
    fake.reply({ text: 'I will look.', toolCalls }, 'At noon.');
    expect(await answerAfterCalls(askerWith(), onText)).toBe('At noon.');
    expect(fake.calls[1].messages[1].content).toEqual([
      { type: 'thinking', thinking: 'Let me see.', signature: 'c2ln' },
      { type: 'text', text: 'I will look.' },
      ...toolCalls.map(({ id, name }) => ({ type: 'tool_use', id, name, input: {} })),
    ]);
  });

  it('a model that takes tools only through Responses is called there, and gets back its reasoning', async () => {
    fake = await startFakeOpenAi();
    fake.reply({ toolCalls }, 'At noon.');
    expect(await answerAfterCalls(askerWith({ model: 'gpt-6-astra' }), onText)).toBe('At noon.');
    expect(fake.requests.slice(2).map(({ path }) => path)).toEqual(['/v1/responses', '/v1/responses']);
  });
});

describe('a small plan', () => {
  const capOf = () => fake.calls.at(-1).max_tokens;

  it.each([
    [{ tokensPerMinute: 6000 }, 100],
    [{ affordableTokens: 900 }, 100],
    [{ affordableTokens: 900 }, undefined],
  ])('of %j gets a cap that fits, for an answer of %s tokens', async (plan, maxTokens) => {
    fake = await startFakeOpenAi({ plan });
    await askerWith({ model: 'llama' })({ maxTokens });
    expect(fake.requests).toHaveLength(2);
    expect(capOf()).toBeGreaterThanOrEqual(100);
  });

  it.each([100, undefined])(
    'refuses nothing once the cap is limited, for an answer of %s tokens',
    async (maxTokens) => {
      fake = await startFakeOpenAi({ plan: { tokensPerMinute: 6000 } });
      await askerWith({ model: 'llama', maxTokens: 2000 })({ maxTokens });
      expect([fake.requests.length, capOf()]).toEqual([1, 2000]);
    },
  );

  it.each([
    [{ affordableTokens: 20 }, 'credit'],
    [{ tokensPerMinute: 50 }, 'request'],
  ])('of %j has no room for any answer', async (plan, fault) => {
    fake = await startFakeOpenAi({ plan });
    await expect(askerWith({ model: 'llama' })()).rejects.toMatchObject({ fault });
    expect(fake.requests).toHaveLength(1);
  });
});

it.each([startFakeOpenAi, startFakeAnthropic])(
  'names a spend limit, which no wait or credit mends',
  async (start) => {
    fake = await start();
    fake.reply({ error: 'spend-limit' });
    const error = await askerWith()().catch((thrown) => thrown);
    expect(error).toMatchObject({ transient: false, message: expect.stringContaining('spend limit') });
    expect(error.message).not.toMatch(/try again|add credit/i);
  },
);

describe('Anthropic', () => {
  beforeEach(async () => (fake = await startFakeAnthropic()));

  it('gets turns that it accepts from any history', async () => {
    const toolCalls = [{ id: 'a', name: 'tide', arguments: '{"port": ' }];
    await askerWith()({
      messages: [
        { role: 'system', content: 'One.' },
        ...messages,
        { role: 'assistant', content: ' ' },
        { role: 'system', content: 'Two.' },
        { role: 'assistant', content: '', toolCalls },
        { role: 'tool', content: 'Bad JSON', toolCallId: 'a' },
        { role: 'assistant', content: 'Sorry.' },
      ],
    });
    expect(fake.calls[0].system).toBe('One.\n\nTwo.');
    expect(fake.calls[0].messages.map(({ role }) => role).join()).toBe('user,assistant,user,assistant,user');
  });

  it('gets a temperature under the version that has one, and the workspace', async () => {
    await askerWith({ model: 'claude-haiku-4-5', temperature: 0.5, workspaceId: 'w1' })();
    expect(fake.calls[0].temperature).toBe(0.5);
    expect(fake.requests[0].headers['anthropic-workspace-id']).toBe('w1');
  });

  it('has the setting named when it refuses a temperature', async () => {
    const ask = askerWith({ temperature: 0.5, names: { temperature: 'EXO_TEMPERATURE' } });
    await expect(ask()).rejects.toThrow('Unset EXO_TEMPERATURE.');
  });
});

describe('Perplexity', () => {
  beforeEach(async () => (fake = await startFakePerplexity()));
  const [a, b] = ['a', 'b'].map((name) => ({ title: name, url: `https://${name}.example` }));

  it.each([
    [undefined, { preset: 'fast' }],
    ['medium', { preset: 'medium' }],
    ['perplexity/sonar', { model: 'perplexity/sonar', tools: [{ type: 'web_search' }] }],
  ])(
    'searches with the model %s, and each source is given once for each of its numbers',
    async (model, sent) => {
      fake.always({ text: 'Moon [1]', sources: [a, b, a] });
      const numbered = [a, b, a].map((source, index) => ({ ...source, id: index + 1 }));
      for (const onText of [undefined, () => {}]) {
        expect((await askerWith({ model })({ webSearch: true, onText })).sources).toEqual(numbered);
      }
      expect(fake.calls).toMatchObject([sent, sent]);
    },
  );

  it('does not search unless asked', async () => {
    fake.reply({ text: 'Moon', sources: [a] });
    expect((await askerWith()()).sources).toEqual([]);
  });

  it('may leave text and sources to its last event, and send nulls', async () => {
    const output = [
      { type: 'novelty' },
      { type: 'search_results', results: null },
      { type: 'fetch_url_results', contents: [b] },
      { type: 'message', content: [{ type: 'output_text', text: 'The moon.', annotations: null }] },
    ];
    fake.reply(
      streamOf(
        { type: 'response.output_item.added', item: null },
        { type: 'response.output_text.delta', delta: 'The ' },
        { type: 'response.output_text.delta', delta: null },
        { type: 'response.completed', response: { output, usage: null } },
      ),
    );
    expect(await askerWith()()).toMatchObject({ text: 'The moon.', sources: [b] });
  });

  it.each([
    [{ status: 'failed', error: { message: 'Search is down' } }, 'Search is down'],
    [{ status: 'cancelled', output: [] }, 'cancelled'],
  ])('fails with %j inside a 200', async (body, words) => {
    fake.reply({ status: 200, body });
    await expect(askerWith()()).rejects.toThrow(words);
  });

  it('has a dead model named although its complaint is vague', async () => {
    fake.reply(refusal('Invalid request'));
    const ask = askerWith({ model: 'old/one', names: { model: 'PERPLEXITY_MODEL' } });
    await expect(ask()).rejects.toThrow(/old\/one.*PERPLEXITY_MODEL/);
  });
});
