import { Inbox } from '@world/os';
import { RunsService } from '@world/runs';
import { script } from '../support/agent-script';
import { useHostedOs } from '../support/hosted-os';
import { clock } from '../support/test-os';

const start = useHostedOs();

describe('news', () => {
  const send = async (os, text) => {
    const { agent, accountId } = await os.app.get(RunsService).find(os.runId);
    await os.app.get(Inbox).deliver({ accountId, agent, text });
  };

  it('reaches the model once, as outside text, with its next observation', async () => {
    const os = await start();
    os.runId = await os.startRun(script('jobs start lab make aside', 'lab make hold', 'exo notes'));
    await os.runWith(os.runId, 'waiting');
    await send(os, 'The ferry is late.');
    (await os.lab.call('hold')).end();
    await os.runWith(os.runId, 'completed');

    const told = JSON.stringify(os.model.calls.at(-1).messages.slice(1));
    expect(told.match(/<outside[^>]*>[^<]*The ferry is late/g)).toHaveLength(1);
    // Only this step can hold an operator's wish, and no command's output can pass for it.
    expect(os.model.calls.at(-1).messages.map(({ content }) => content)).toContainEqual(
      expect.stringMatching(/^\{"step":"news","content":".*from an operator/m),
    );
    expect(told.match(/has ended, ok: lab make/g)).toHaveLength(1);
    expect((await os.run('exo notes')).screen).not.toContain('ferry');
  });

  it('stays news if the model never replied to it', async () => {
    const os = await start();
    os.runId = await os.startRun(script('lab make hold'));
    await os.runWith(os.runId, 'waiting');
    await send(os, 'The ferry is late.');
    os.model.reply({ error: 'credit' });
    (await os.lab.call('hold')).end();
    await os.runWith(os.runId, 'stopped');
    const next = await os.runWith(await os.startRun('Look.'), 'completed');
    expect(next.output).toContain('The ferry is late.');
  });

  it.each([
    ['inbox wait --for 2h', () => clock.jump(2 * 3_600_000), 'The time is up'],
    ['inbox wait --for 2h', (os) => send(os, 'Wake up.'), 'Wake up.'],
    [
      'inbox ask "Red or blue?"',
      async (os) => {
        const [{ id }] = (await os.admin('GET', '/admin/questions')).body.data;
        await os.admin('POST', `/admin/questions/${id}/answer`, { text: 'Blue, please.' });
      },
      'Blue, please.',
    ],
  ])('ends the wait of "%s" for one more model call (%#)', async (line, wake, expected) => {
    const os = await start();
    os.runId = await os.startRun(script(line));
    await os.runWith(os.runId, 'waiting');
    await clock.advance(30_000);
    await wake(os);
    const { output: told } = await os.runWith(os.runId, 'completed');
    expect([told.split(expected).length - 1, os.model.calls.length]).toEqual([1, 2]);
  });
});
