import { setTimeout as sleep } from 'node:timers/promises';
import { startFakeOpenAi } from '../fakes/openai';
import { followScript } from '../support/agent-script';
import { Random } from './random';

const LONGEST_CALL_MS = 300;

/** The `AGENT` model. It follows each task's script, and takes long enough for faults to meet its calls. */
export async function startModel(seed) {
  const random = new Random(`${seed}/model`);
  const model = await startFakeOpenAi();
  model.always((request) => {
    // It would keep every request.
    model.reset();
    return sleep(random.between(0, LONGEST_CALL_MS), followScript(request));
  });
  const env = { AGENT_BASE_URL: model.baseUrl, AGENT_API_KEY: model.apiKey, AGENT_MODEL: 'scripted' };
  return { env, close: model.close };
}
