import { AccountsService, AgentsService } from '@world/os';
import { commandsOf, RunsService } from '@world/runs';
import { setImmediate as nextLoop } from 'node:timers/promises';
import { startFakeOpenAi } from '../fakes/openai';
import { followScript } from './agent-script';
import { clock, useTestOs } from './test-os';

const PATIENCE_MS = 20_000;

/** Lets the test's clock run until the check stops throwing. */
export async function advanceUntil(check) {
  for (const startedAt = performance.now(); ;) {
    try {
      return await check();
    } catch (error) {
      if (performance.now() - startedAt > PATIENCE_MS) throw error;
      await clock.advance(10).then(() => nextLoop());
    }
  }
}

/** As `useTestOs`, with `os.model` as the `AGENT` model. It follows scripts unless a test queues other replies. */
export function useHostedOs() {
  const startOs = useTestOs();
  const models = [];
  afterEach(() => Promise.all(models.splice(0).map((model) => model.close())));

  return async ({ env, ...options } = {}) => {
    const model = await startFakeOpenAi();
    models.push(model);
    model.always(followScript);
    const agent = { AGENT_BASE_URL: model.baseUrl, AGENT_API_KEY: model.apiKey, AGENT_MODEL: 'scripted' };
    const os = await startOs({ ...options, env: { ...agent, ...env } });
    const runs = () => os.app.get(RunsService);

    return Object.assign(os, {
      model,
      /** Starts a run past the API, and gives its id. */
      async startRun(task, { key = 'default', agent: name = '', origin = 'client', ...brief } = {}) {
        const account = os.app.get(AccountsService).byName(key);
        const agent = await os.app.get(AgentsService).identify(account, name);
        return (await runs().start({ accountId: account.id, agent, task, origin, ...brief }))?.id;
      },
      /** Waits until the run has this status, and gives it with its `steps` and `commands`. */
      runWith: (id, status) =>
        advanceUntil(async () => {
          const run = await runs().find(id);
          expect(run).toMatchObject({ status });
          const steps = await runs().steps(id);
          return { ...run, steps, commands: commandsOf(run, steps) };
        }),
    });
  };
}
