import { startFakeOpenAi } from '@test/fakes/openai';
import { output, world as command } from '@test/support/agent-script';
import { openTerminal } from '@test/support/terminal';
import { startWorld } from '@test/support/world';

let model, world, terminal;

beforeAll(async () => {
  model = await startFakeOpenAi();
  world = await startWorld({ env: model.env });
  terminal = openTerminal(world);
});
afterAll(() => Promise.all([terminal, world, model].map((part) => part?.close())));

it('follows the guide to an agent that asks before it posts', async () => {
  // The model takes the file's name from its task, and the post's facts from its screen.
  model.reply(
    ({ messages }) => JSON.stringify(command(`file read ${/\w+\.csv/.exec(messages[0].content)[0]}`)),
    ({ messages }) => {
      const [, time, port, cause] = /(\d\d:\d\d),(\w+),cancelled,([a-z]+)/.exec(messages.at(-1).content);
      return JSON.stringify(
        command(`twitter post "The ${time} to ${port} is cancelled because of ${cause}."`),
      );
    },
    JSON.stringify(output('I posted a warning about the 09:00 to Oban.')),
  );
  await terminal.follow('docs/guide-hosted-agent.md');
  expect(model.calls).toHaveLength(3);
}, 180_000);
