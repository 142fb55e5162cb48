import { Test } from '@nestjs/testing';
import { Settings } from '@world/config';
import { createChatModel } from '@world/llm';
import { addUsage } from '@world/jobs';
import { OsModule, SpendCapError, Spending } from '@world/os';
import { startFakeOpenAi } from '../fakes/openai';
import { describeOnEachStore } from '../support/stores';

const CAP = { tokens: 400_000, usd: 1.25 };
const PRICE = { input: 3, output: 15 };
const messages = [{ role: 'user', content: 'Why are there two tides a day? '.repeat(10) }];

describeOnEachStore('spending on several workers', (context) => {
  let host;
  beforeAll(async () => (host = await startFakeOpenAi()));
  afterAll(() => host.close());

  async function startWorker() {
    const { dataDir, databaseUrl } = context.location;
    const settings = new Settings({
      WORLD_DATA_DIR: dataDir,
      DATABASE_URL: databaseUrl,
      WORLD_PRICES: `gpt-6-luna=${PRICE.input}/${PRICE.output}`,
    });
    const imports = [OsModule.forRoot(settings, () => [], { plugins: [] })];
    const worker = await Test.createTestingModule({ imports }).compile();
    worker.useLogger(false);
    return worker.init();
  }

  async function payerOf(name, spend) {
    await context.store.accounts.create(name, name, { spend });
    const { id } = (await context.store.accounts.all()).find((account) => account.name === name);
    return (agent) => ({ accountId: id, agent: { id: `${name} ${agent}`, account: name, name: agent } });
  }

  it.each([
    ['tokens', ({ inputTokens, outputTokens }) => inputTokens + outputTokens, 600],
    ['usd', ({ usd }) => usd, 0.003],
  ])(
    'uses a cap on %s to its end, and never passes it',
    async (unit, amountOf, oneSmallCall) => {
      // SQLite waits for a lock by blocking the thread, so it cannot have two writers in one process.
      const count = context.location.databaseUrl ? 3 : 1;
      const workers = await Promise.all(Array.from({ length: count }, startWorker));
      const payer = await payerOf(unit, { [unit]: `${CAP[unit]}/d` });
      // The vendor's own bill. Every third reply takes all that it may.
      let billed;
      host.reset();
      host.always(({ max_completion_tokens: cap }) => {
        const output = host.calls.length % 3 === 0 ? cap : Math.min(cap, 50);
        const usd = (300 * PRICE.input + output * PRICE.output) / 1e6;
        billed = addUsage(billed, { inputTokens: 300, outputTokens: output, usd });
        const choices = [{ message: { content: 'The moon' }, finish_reason: 'stop' }];
        return { status: 200, body: { choices, usage: { prompt_tokens: 300, completion_tokens: output } } };
      });

      let told;
      const callUntilRefused = async (_, index) => {
        const onUsage = (usage) => (told = addUsage(told, usage));
        const model = workers[index % count]
          .get(Spending)
          .meter(createChatModel(host.config), host.config, payer(`a${index % 5}`), onUsage);
        for (;;) await model.complete({ messages });
      };
      const endings = await Promise.allSettled(Array.from({ length: 60 }, callUntilRefused));
      await Promise.all(workers.map((worker) => worker.close()));

      expect(endings.filter(({ reason }) => !(reason instanceof SpendCapError))).toEqual([]);
      expect(amountOf(billed)).toBeLessThanOrEqual(CAP[unit]);
      expect(amountOf(billed)).toBeGreaterThan(CAP[unit] - oneSmallCall);
      expect(told).toEqual(billed);
      expect(await context.store.usage.total({ account: unit })).toEqual({
        calls: host.calls.length,
        input_tokens: billed.inputTokens,
        output_tokens: billed.outputTokens,
        nano_usd: Math.round(billed.usd * 1e9),
        priced_nano_usd: Math.round(billed.usd * 1e9),
      });
    },
    60_000,
  );

  it('writes a count that is under way before it shuts down', async () => {
    const [worker, payer] = [await startWorker(), await payerOf('closing', { tokens: '1000/d' })];
    void worker.get(Spending).count(payer('ann'), 'some-model', 5);
    await worker.close();
    expect(await context.store.usage.total({ account: 'closing' })).toMatchObject({ output_tokens: 5 });
  });
});
