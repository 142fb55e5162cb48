import { startFakeOpenAi } from '@test/fakes/openai';
import { output, world as command } from '@test/support/agent-script';
import { Child } from '@test/support/child';
import { codeBlocksOf } from '@test/support/docs';
import { startHttpServer } from '@test/support/http-server';
import { until } from '@test/support/until';
import { startWorld, WORLD_BIN } from '@test/support/world';

const [define, send, approve, review] = codeBlocksOf('docs/hosted-agents.md', 'sh');
let model, site, world;

beforeAll(async () => {
  model = await startFakeOpenAi();
  site = await startHttpServer((_request, response) =>
    response.writeHead(200, { 'content-type': 'text/plain' }).end('The 9:00 to Oban is cancelled.'),
  );
  world = await startWorld({ env: { ...model.env, WEB_ALLOW_HOSTS: new URL(site.url).host } });
});
afterAll(() => Promise.all([world, site, model].map((server) => server.close())));

async function type(lines, id) {
  const script = `set -e\nworld() { "${process.execPath}" "${WORLD_BIN}" "$@"; }\n${lines}`;
  const filled = script.replace('https://example.com', site.url).replace('<id>', id);
  const env = { ...world.env, WORLD_URL: world.url };
  const { code, stdout, stderr } = await new Child('sh', ['-c', filled], { cwd: world.dir, env }).exited;
  expect({ code, stderr }).toMatchObject({ code: 0 });
  return stdout;
}

const runWith = (status) =>
  until(async () => {
    const [run] = (await world.admin('GET', '/admin/runs')).body.data;
    expect(run).toMatchObject({ status });
    return run;
  });

it("runs the manual's example: an agent that checks a page, and asks before it posts", async () => {
  const from = (pattern, message) => pattern.exec(message.content)[0];
  model.reply(
    ({ messages }) => JSON.stringify(command(`web open ${from(/http\S+ferries/, messages[0])}`)),
    ({ messages }) =>
      JSON.stringify(command(`twitter post "${from(/The 9:00.*cancelled/, messages.at(-1))}"`)),
    JSON.stringify(output('I have posted a warning.')),
  );
  await type(define + send);
  const [held] = await until(async () => {
    const { data } = (await world.admin('GET', '/admin/approvals')).body;
    expect(data).toHaveLength(1);
    return data;
  });
  await runWith('waiting');
  expect(await type(approve, held.id)).toContain('The 9:00 to Oban is cancelled');

  const shown = await type(review, (await runWith('completed')).id);
  expect(shown).toMatch(/ok +web open[^]*ok +twitter post[^]*I have posted a warning\./);
  expect(model.calls).toHaveLength(3);
});
