import { startHttpServer } from '@test/support/http-server';
import { describeWith } from '@test/support/tools';
import { startWorld } from '@test/support/world';

const AGENTS = 1000;

/** A model that echoes each question, but only once every agent is waiting on it. */
function startWithholdingModel() {
  const waiting = [];
  return startHttpServer((request, response) => {
    waiting.push({ content: JSON.parse(request.body).messages.at(-1).content, response });
    if (waiting.length < AGENTS) return;
    for (const { content, response } of waiting) {
      const chunk = { choices: [{ index: 0, delta: { content }, finish_reason: 'stop' }] };
      response.writeHead(200, { 'content-type': 'text/event-stream' });
      response.end(`data: ${JSON.stringify(chunk)}\n\ndata: [DONE]\n\n`);
    }
  });
}

describeWith('redis')('with the default limits', () => {
  it('one key and one worker carry 1,000 agents waiting on a model at once', async () => {
    const model = await startWithholdingModel();
    const env = { SYDNEY_BASE_URL: model.url, SYDNEY_MODEL: 'echo' };
    const world = await startWorld({ redis: true, gateways: 1, workers: 1, env });
    try {
      const agents = Array.from({ length: AGENTS }, (_, index) => `agent-${index}`);
      const replies = await Promise.all(
        agents.map((agent) => world.run(`sydney dm I am ${agent}.`, { agent })),
      );
      expect(replies.map(({ status, screen }) => [status, /I am (\S+)\./.exec(screen)?.[1]])).toEqual(
        agents.map((agent) => ['ok', agent]),
      );
    } finally {
      await Promise.all([world.close(), model.close()]);
    }
  });
});
