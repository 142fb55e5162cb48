import { answerAfterCalls, messages, refusal, SSE, streamOf, tools } from '@test/fakes/chat-requests';
import { startFakeOpenAi } from '@test/fakes/openai';
import { startHttpServer } from '@test/support/http-server';
import { once } from 'node:events';
import { createChatModel } from '../create-chat-model';

let fake;
afterEach(() => fake.close());

function askerWith(config) {
  const model = createChatModel({ ...fake.config, ...config });
  return (request) => model.complete({ messages, maxTokens: 100, onText() {}, ...request });
}

describe('an OpenAI-compatible host', () => {
  it.each([
    ['my-reasoner', 'max_tokens', 'max_completion_tokens'],
    ['gpt-6-luna', 'max_completion_tokens', 'max_tokens'],
    ['mistral', 'stream_options', 'max_tokens'],
  ])('is sent for %s no more %s once it has refused it', async (model, refused, kept) => {
    fake = await startFakeOpenAi({ refuses: [refused] });
    const ask = askerWith({ model });
    await Promise.all([ask(), ask()]);
    await ask();
    expect([fake.requests.length, fake.calls.length]).toEqual([5, 3]);
    expect(fake.calls[2][kept]).toBe(8100);
  });

  it('gets no cap if its context has no room for one', async () => {
    fake = await startFakeOpenAi();
    fake.reply(refusal("This model's maximum context length is 4096 tokens. However, you requested 8110."));
    await askerWith({ model: 'small' })();
    expect(fake.calls.map((call) => call.max_tokens)).toEqual([8100, undefined]);
  });

  it('keeps its cap when going without did not help', async () => {
    fake = await startFakeOpenAi();
    const tooLong = refusal("This model's maximum context length is 4096 tokens.");
    const ask = askerWith({ model: 'small' });
    fake.reply(tooLong, tooLong);
    await expect(ask()).rejects.toThrow(/rejected the request.*maximum context length/);
    await ask();
    expect(fake.calls[2].max_tokens).toBe(8100);
  });

  it('is told not to reason if it takes tools only so', async () => {
    fake = await startFakeOpenAi();
    fake.reply(refusal("Function tools need reasoning_effort to be 'none'."));
    await askerWith()({ tools });
    expect(fake.calls.map((call) => call.reasoning_effort)).toEqual([undefined, 'none']);
  });

  it('has its first refusal of tools shown if no other form works', async () => {
    fake = await startFakeOpenAi({ hasResponses: false });
    await expect(askerWith({ model: 'gpt-6-astra' })({ tools })).rejects.toThrow(
      /^[^']*Function tools[^']*$/,
    );
  });

  it('gets back as one block the reasoning that it streamed in fragments', async () => {
    fake = await startFakeOpenAi();
    const block = { type: 'reasoning.text', index: 0 };
    const deltas = [
      ...[{ text: 'Let me ' }, { text: 'look.' }, { signature: 'c2ln' }].map((piece) => ({
        reasoning_details: [{ ...block, ...piece }],
      })),
      { tool_calls: [{ index: 0, id: 'a', function: { name: 'tide' } }] },
    ];
    fake.reply(
      streamOf(...deltas.map((delta) => ({ choices: [{ delta }] })), {
        choices: [{ finish_reason: 'tool_calls' }],
      }),
    );
    await answerAfterCalls(askerWith(), () => {});
    expect(fake.calls[1].messages[1].reasoning_details).toEqual([
      { ...block, text: 'Let me look.', signature: 'c2ln' },
    ]);
  });

  it.each([
    ['', '', 3],
    ['/api', '/api/v1', 3],
    ['/v1beta/openai', '/v1beta/openai', 2],
    ['/v1/chat/completions', '/v1', 2],
  ])('is found from "%s" at "%s"', async (given, root, requests) => {
    fake = await startFakeOpenAi({ root });
    const ask = askerWith({ baseUrl: fake.url + given });
    await ask();
    await ask();
    expect(fake.requests).toHaveLength(requests);
  });

  it('gets no key when there is none, and a temperature of 0 when that is set', async () => {
    fake = await startFakeOpenAi({ apiKey: null });
    await askerWith({ model: 'llama', temperature: 0 })();
    expect(fake.requests[0].headers).not.toHaveProperty('authorization');
    expect(fake.calls[0].temperature).toBe(0);
  });

  it('may end its stream with no [DONE] and no blank line', async () => {
    fake = await startFakeOpenAi();
    fake.reply(
      streamOf(
        { choices: [] },
        { choices: [{ delta: { content: 'Moon', tool_calls: null }, finish_reason: 'stop' }] },
      ),
    );
    expect(await askerWith()()).toMatchObject({ text: 'Moon', tokens: 0 });
  });

  it('has its refusal quoted', async () => {
    fake = await startFakeOpenAi();
    fake.reply(streamOf({ choices: [{ delta: { refusal: 'I cannot.' }, finish_reason: 'stop' }] }));
    await expect(askerWith()()).rejects.toThrow('refused to answer: "I cannot."');
  });

  it('may send empty events to keep its stream alive', async () => {
    const body = 'data:\n\ndata: {"choices":[{"delta":{"content":"Moon"}}]}\n\ndata: [DONE]\n\n';
    fake = await startHttpServer((_, response) => response.writeHead(200, SSE).end(body));
    expect((await askerWith({ provider: 'openai', baseUrl: fake.url })()).text).toBe('Moon');
  });

  it('is hung up on if it keeps a finished stream open', async () => {
    let closed;
    fake = await startHttpServer((_, response) => {
      closed = once(response, 'close');
      response
        .writeHead(200, SSE)
        .write('data: {"choices":[{"delta":{"content":"Moon"}}]}\n\ndata: [DONE]\n\n');
    });
    expect((await askerWith({ provider: 'openai', baseUrl: fake.url })()).text).toBe('Moon');
    await closed;
  });

  it('keeps its answer if the connection breaks after the model has stopped', async () => {
    fake = await startHttpServer((_, response) => {
      const event = 'data: {"choices":[{"delta":{"content":"Moon"},"finish_reason":"stop"}]}\n\n';
      response.writeHead(200, SSE).write(event, () => response.destroy());
    });
    expect((await askerWith({ provider: 'openai', baseUrl: fake.url })()).text).toBe('Moon');
  });

  it('may not send more than 32 MB', async () => {
    fake = await startHttpServer((_, response) => response.end(Buffer.alloc(33 * 2 ** 20)));
    await expect(askerWith({ provider: 'openai', baseUrl: fake.url })()).rejects.toThrow(
      'the limit is 32 MB',
    );
  });

  it('gets later calls on the connection of an earlier one', async () => {
    const ports = new Set();
    fake = await startHttpServer((_, response) => {
      ports.add(response.socket.remotePort);
      response
        .writeHead(200, SSE)
        .end('data: {"choices":[{"delta":{"content":"Moon"}}]}\n\ndata: [DONE]\n\n');
    });
    const ask = askerWith({ provider: 'openai', baseUrl: fake.url });
    for (let call = 0; call < 10; call++) await ask();
    expect(ports.size).toBeLessThanOrEqual(2);
  });
});
