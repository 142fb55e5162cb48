import { startFakeOpenAi } from '@test/fakes/openai';
import { codeBlocksOf } from '@test/support/docs';
import { linkPackages, writeFiles } from '@test/support/files';
import { openTerminal } from '@test/support/terminal';
import { startWorld } from '@test/support/world';

const PAGE = 'docs/guide-your-agent.md';
let model, world, terminal;

beforeAll(async () => {
  [model, world] = await Promise.all([startFakeOpenAi(), startWorld()]);
  terminal = openTerminal(world, { OPENAI_BASE_URL: model.baseUrl });
});
afterAll(() => Promise.all([terminal, world, model].map((part) => part?.close())));

it("follows the guide to a loop around the reader's own model", async () => {
  const [program] = codeBlocksOf(PAGE, 'js');
  writeFiles(world.dir, { 'agent.mjs': program.replace('http://127.0.0.1:3000', world.url) });
  linkPackages(world.dir, ['openai']);
  await terminal.type(codeBlocksOf(PAGE, 'sh')[0].replace('sk-...', model.env.OPENAI_API_KEY));

  // The model takes the file's name from its task, and the report's facts from its screen.
  let help;
  model.reply(
    ({ messages }) => {
      help = messages[1].content;
      return `shell run grep -v "on time" ${/\w+\.csv/.exec(messages[0].content)[0]}`;
    },
    ({ messages }) => {
      const rows = [...messages.at(-1).content.matchAll(/^([\d:]+),(\w+),(\w+),(\w+)$/gm)];
      const lines = rows.map(([, time, port, status, cause]) => `${time} to ${port}: ${status} (${cause}).`);
      return `file write report.md "${lines.join(' ')}"`;
    },
    'DONE. The report is in report.md.',
  );
  await terminal.follow(PAGE);
  expect(help).toMatch(/^shell: /m);
  expect(help).not.toMatch(/^twitter: /m);
}, 180_000);
