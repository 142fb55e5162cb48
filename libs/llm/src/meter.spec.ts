import { encode } from 'gpt-tokenizer';
import { startFakeAnthropic } from '../../../test/fakes/anthropic';
import { gate, startFakeOpenAi } from '../../../test/fakes/openai';
import { createChatModel } from './create-chat-model';
import { metered } from './meter';
import { mostTokensIn } from './token-counts';

const messages = [{ role: 'user', content: 'Why are there two tides a day?' }];
const REPORTED = { inputTokens: 11, outputTokens: 7 };
const shortfall = new Error('At the cap.');
const completion = (content, rest = {}, finish_reason = 'stop') => ({
  status: 200,
  body: { choices: [{ message: { content }, finish_reason }], ...rest },
});

let openAi, anthropic;
beforeAll(async () => ([openAi, anthropic] = await Promise.all([startFakeOpenAi(), startFakeAnthropic()])));
afterAll(() => Promise.all([openAi.close(), anthropic.close()]));
beforeEach(() => openAi.reset());

async function ask(request = {}, allowance = {}, config = openAi.config) {
  const seen = {};
  const meter = ({ model, bound, run }) => {
    Object.assign(seen, { model, bound: bound() });
    return run({ ...allowance, report: (used) => (seen.used = used) });
  };
  const ending = await metered(createChatModel(config), config, meter)
    .complete({ messages, ...request })
    .then(
      (reply) => ({ reply }),
      (error) => ({ error }),
    );
  return { ...seen, ...ending };
}

describe('what a call used', () => {
  it.each([
    ['an answer', 'The moon'],
    ['an empty answer', ''],
    ['a refusal by the model', { text: 'No', finish: 'refusal' }],
  ])('is what the host reports for %s', async (_, reply) => {
    openAi.reply(reply);
    expect(await ask()).toMatchObject({ model: 'gpt-6-luna', used: REPORTED });
  });

  it('includes reasoning that a host counts only in its total', async () => {
    const usage = { prompt_tokens: 11, completion_tokens: 7, total_tokens: 518 };
    openAi.reply(completion('The moon', { usage }));
    expect((await ask()).used).toEqual({ inputTokens: 11, outputTokens: 507 });
  });

  it.each([undefined, { prompt_tokens: -5, completion_tokens: 1e30 }, { prompt_tokens: '7' }])(
    'is estimated for the usage %j',
    async (usage) => {
      openAi.reply(completion('The moon.', { usage }));
      expect((await ask()).used).toEqual({ inputTokens: 10, outputTokens: 3 });
    },
  );

  it('is estimated for a stream that is cut or cancelled', async () => {
    const text = 'tide '.repeat(60);
    anthropic.reply({ text, cut: true });
    const cut = await ask({ onText() {} }, {}, anthropic.config);
    expect(cut).toMatchObject({ error: { fault: 'cut' }, used: { inputTokens: 11, outputTokens: 100 } });

    const [client, rest] = [new AbortController(), gate()];
    openAi.reply({ text: [text, rest] });
    const cancelled = await ask({ signal: client.signal, onText: () => client.abort() });
    rest.release();
    expect(cancelled.used).toEqual({ inputTokens: 10, outputTokens: 100 });
  });

  it.each(['auth', 'rate-limit', 'server'])(
    'is nothing if the vendor answers with the error %s',
    async (error) => {
      openAi.reply({ error });
      const { used, error: failure } = await ask();
      expect([used, failure.fault]).toEqual([undefined, error]);
    },
  );
});

describe('the bound of a call', () => {
  it('has room for reasoning, and a length for a request that names none', async () => {
    expect((await ask({ maxTokens: 600 })).bound.outputTokens).toBe(8600);
    expect((await ask()).bound.outputTokens).toBe(16_000);
    const small = await ask({}, {}, { ...openAi.config, maxTokens: 20 });
    expect(small.bound).toMatchObject({ outputTokens: 20, leastOutputTokens: 20 });
  });

  it.each(['a1!b2?c3#', '𓀀𓀁𓀂', '潮汐の理由', 'ﷺﷺﷺ', '\u0001\u0002\u0003'])(
    'covers the tokens of %j',
    (text) => {
      for (const form of [text, text.normalize('NFKC')]) {
        expect(mostTokensIn(text)).toBeGreaterThanOrEqual(encode(form).length);
      }
    },
  );
});

describe('under a spending cap', () => {
  it('a token cap is always sent, and is never above the allowance', async () => {
    await ask();
    await ask({}, { outputTokens: 16_000 });
    await ask({ maxTokens: 600 }, { outputTokens: 90 });
    expect(openAi.calls.map((call) => call.max_completion_tokens)).toEqual([undefined, 16_000, 90]);
  });

  it('a host that finds the cap too large gets a smaller one', async () => {
    openAi.reply({ status: 400, body: { error: { message: 'max_completion_tokens is too large: 16000.' } } });
    expect(await ask({}, { outputTokens: 16_000 })).toMatchObject({ used: REPORTED });
    expect(openAi.calls.map((call) => call.max_completion_tokens)).toEqual([16_000, 2048]);
  });

  it('a host that takes no cap is not called without one', async () => {
    const host = await startFakeOpenAi({ refuses: ['max_tokens', 'max_completion_tokens'] });
    const { error, used } = await ask({}, { outputTokens: 500 }, host.config).finally(host.close);
    expect([error.fault, used, host.calls]).toEqual(['request', undefined, []]);
  });

  it('a reply that the lowered cap cut short is paid for, and ends at the cap', async () => {
    openAi.reply({ text: 'The', finish: 'length' }, completion('', {}, 'length'), 'The moon', '');
    const lowered = () => ask({}, { outputTokens: 90, shortfall });
    expect(await lowered()).toMatchObject({ error: shortfall, used: REPORTED });
    expect(await lowered()).toMatchObject({ error: shortfall, used: { outputTokens: 90 } });
    expect((await lowered()).reply.text).toBe('The moon');
    expect((await lowered()).error.fault).toBe('empty');
  });
});
