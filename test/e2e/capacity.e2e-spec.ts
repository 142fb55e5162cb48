import { startLab } from '@test/fakes/lab';
import { startHttpServer } from '@test/support/http-server';
import { describeWith } from '@test/support/tools';
import { AGENT_KEY, startWorld } from '@test/support/world';

const AGENTS = 1000;

/** A model that echoes each question, but only once every agent is waiting on it. */
function startWithholdingModel() {
  // A worker may ask again, so questions are counted and not calls.
  const [questions, waiting] = [new Set(), []];
  return startHttpServer((request, response) => {
    const question = request.json.messages.at(-1).content;
    waiting.push({ content: question, response });
    if (questions.add(question).size < AGENTS) return;
    for (const { content, response } of waiting.splice(0)) {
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
      // Each is checked as it comes, because one refusal would leave the others waiting for ever.
      const ask = async (agent) => {
        const { status, screen } = await world.run(`sydney dm I am ${agent}.`, { agent });
        expect([status, /I am (\S+)\./.exec(screen)?.[1] ?? screen]).toEqual(['ok', agent]);
      };
      await Promise.all(Array.from({ length: AGENTS }, (_, index) => ask(`agent-${index}`)));
    } finally {
      await Promise.all([world.close(), model.close()]);
    }
  });
});

it('keeps no large request in memory while its command waits', async () => {
  const lab = await startLab();
  const world = await startWorld({ env: { ...lab.env, NODE_OPTIONS: '--max-old-space-size=160' } });
  const large = 'x'.repeat(5_000_000);
  const command = { role: 'user', content: 'lab look hold' };
  // One such character makes a string take two bytes for each.
  const wide = `€${large}`;
  const earlier = [{ role: 'assistant', content: wide }, command];
  const user = `an agent named €${' '.repeat(large.length)}`;
  const requests = [
    ['chat/completions', { messages: earlier, tools: [wide], user }],
    ['responses', { input: earlier, instructions: wide, previous_response_id: wide, stream: true }],
  ].map(([route, body]) => [route, Buffer.from(JSON.stringify(body))]);
  try {
    // Twelve of any one of those fields would fill the heap.
    for (let sent = 0; sent < 24; sent++) {
      const [route, body] = requests[sent % requests.length];
      const headers = { authorization: `Bearer ${AGENT_KEY}` };
      const reply = fetch(`${world.url}/v1/${route}`, { method: 'POST', headers, body }).then((response) =>
        response.text(),
      );
      expect(await Promise.race([reply.catch(String), lab.call('hold', sent + 1)])).toHaveProperty(
        'response',
      );
    }
  } finally {
    await Promise.all([world.close(), lab.close()]);
  }
});
