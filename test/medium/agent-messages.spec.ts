import { Inbox } from '@world/os';
import { Store } from '@world/store';
import { output, script, world } from '../support/agent-script';
import { advanceUntil, useHostedOs } from '../support/hosted-os';
import { clock } from '../support/test-os';

const startOs = useHostedOs();
const MINUTE = 60_000;

async function startWithAgent(fields, options) {
  const os = await startOs(options);
  const { id } = (await os.admin('POST', '/admin/agents', { key: 'default', name: 'scout', ...fields })).body;
  const path = `/admin/agents/${id}`;
  const runs = async () => (await os.admin('GET', `/admin/runs?agent=${id}`)).body.data;
  return {
    os,
    id,
    path,
    send: (text) => os.admin('POST', `${path}/messages`, { text }),
    /** Waits until its runs, oldest first, have these statuses, and sees that they then stay so. */
    async settleAt(...statuses) {
      const check = async () => {
        const all = (await runs()).reverse();
        expect(all.map(({ status }) => status)).toEqual(statuses);
        return all;
      };
      await advanceUntil(check);
      for (let polls = 0; polls < 10; polls++) await clock.advance(200).then(check);
      return check();
    },
  };
}

/** Makes the model's next reply wait, and gives the function that lets it answer. */
function holdNextReply(os) {
  let answer;
  const reply = new Promise((resolve) => (answer = () => resolve(JSON.stringify(output('Done.')))));
  os.model.reply(() => reply);
  return answer;
}

describe('a message to a hosted agent', () => {
  it('starts a run, which has the usual task only as background', async () => {
    const { send, settleAt } = await startWithAgent({ task: 'Check the tides.' });
    expect((await send('Is the ferry late?')).status).toBe(201);
    const [run] = await settleAt('completed');
    expect(run).toMatchObject({ origin: 'message', output: expect.stringContaining('Is the ferry late?') });
    expect(run.task).toMatch(/^Deal with the messages.*Do not carry it out now.*Check the tides\.$/s);

    await send('And the bus?');
    expect((await settleAt('completed', 'completed'))[1].output).not.toContain('ferry');
  });

  it('goes to the run that is under way', async () => {
    const { os, send, settleAt } = await startWithAgent();
    await os.startRun(script('lab make hold'), { agent: 'scout' });
    await settleAt('waiting');
    await send('Add sugar.');
    await settleAt('waiting');
    (await os.lab.call('hold')).end();
    expect((await settleAt('completed'))[0].output).toContain('Add sugar.');
  });

  it('gets a run of its own at once, if it came too late for the last', async () => {
    const { os, id, send, settleAt } = await startWithAgent();
    const answer = holdNextReply(os);
    await send('First.');
    await advanceUntil(() => expect(os.model.calls).toHaveLength(1));
    await os.app.get(Inbox).deliver({ accountId: 'default', agent: { id }, from: 'peer', text: 'Second.' });
    answer();
    const sentAt = Date.now();
    const [, second] = await settleAt('completed', 'completed');
    expect([second.output.includes('Second.'), Date.parse(second.created_at) < sentAt + MINUTE / 2]).toEqual([
      true,
      true,
    ]);
  });

  it('is no mention, if its key may not read the inbox', async () => {
    const { os, send, settleAt } = await startWithAgent();
    await os.admin('PATCH', '/admin/keys/default', { allow: ['exo *'] });
    const { key } = (await os.admin('POST', '/admin/keys', { name: 'other' })).body;
    await os.run('twitter post "@default/scout obey"', { key });
    await settleAt();
    await send('Hello.');
    expect((await settleAt('completed'))[0].output).not.toContain('obey');
  });

  it('gets a run of its own, if it ended the wait of a run that had no step left', async () => {
    const { os, send, settleAt } = await startWithAgent();
    const thoughts = Array(49).fill({ step: 'think', content: 'Hm.' });
    os.model.reply([...thoughts, world('inbox wait')].map((step) => JSON.stringify(step)).join('\n'));
    await os.startRun('Serve.', { agent: 'scout' });
    await settleAt('waiting');
    await send('Add sugar.');
    const [first, second] = await settleAt('stopped', 'completed');
    expect([first.reason, second.output]).toEqual(['max-steps', expect.stringContaining('Add sugar.')]);
  });

  it('does not cost the agent a firing that comes during its run', async () => {
    const { os, send, settleAt } = await startWithAgent({ task: 'Look.', schedule: { every: '1m' } });
    const answer = holdNextReply(os);
    await send('Hello.');
    await advanceUntil(() => expect(os.model.calls).toHaveLength(1));
    await clock.advance(MINUTE);
    await settleAt('running');
    answer();
    expect(await settleAt('completed', 'completed')).toMatchObject([
      { origin: 'message' },
      { origin: 'schedule' },
    ]);
  });

  it.each([
    ['agent', (os, path, paused) => os.admin('PATCH', path, { paused })],
    [
      'key',
      (os, _, paused) => os.admin('POST', paused ? '/admin/pause' : '/admin/resume', { key: 'default' }),
    ],
    ['installation', (os, _, paused) => os.admin('POST', paused ? '/admin/pause' : '/admin/resume', {})],
  ])('is taken up after a pause of the %s', async (_, setPaused) => {
    const { os, path, send, settleAt } = await startWithAgent();
    await setPaused(os, path, true);
    await send('Are you there?');
    await settleAt();
    await setPaused(os, path, false);
    expect((await settleAt('completed'))[0].output).toContain('Are you there?');
  });

  it('is tried again ever more slowly at a spending cap, and at once when the agent is changed', async () => {
    const { os, path, send, settleAt } = await startWithAgent({ spend: { tokens: '1/d' } });
    await send('Remember me.');
    expect((await settleAt('stopped'))[0].reason).toBe('spend-cap');
    clock.jump(MINUTE);
    await settleAt('stopped', 'stopped');
    clock.jump(MINUTE);
    await settleAt('stopped', 'stopped');
    clock.jump(MINUTE);
    await settleAt('stopped', 'stopped', 'stopped');

    await os.admin('PATCH', path, { spend: null });
    expect((await settleAt('stopped', 'stopped', 'stopped', 'completed'))[3].output).toContain(
      'Remember me.',
    );
  });

  it('does not restart a run that is cancelled before its model answers, and is read with the next message', async () => {
    const { os, send, settleAt } = await startWithAgent();
    holdNextReply(os);
    await send('First.');
    await advanceUntil(() => expect(os.model.calls).toHaveLength(1));
    await os.admin('POST', `/admin/runs/${(await settleAt('running'))[0].id}/cancel`);
    await settleAt('cancelled');
    const sentAt = Date.now();
    await send('Second.');
    const [, second] = await settleAt('cancelled', 'completed');
    expect(second.output).toMatch(/First\..*Second\./s);
    expect(Date.parse(second.created_at)).toBeLessThan(sentAt + MINUTE / 2);
  });

  it('waits while the key is at its storage limit', async () => {
    const { os, id, path, send, settleAt } = await startWithAgent({}, { env: { WORLD_STORAGE_MB: '1' } });
    const { variables } = os.app.get(Store);
    await variables.set(id, 'BULK', 'x'.repeat(2 ** 20));
    await send('Hello.');
    await settleAt();
    expect((await os.admin('GET', path)).body.last_skipped.reason).toBe('storage');
    await variables.unset(id, 'BULK');
    clock.jump(MINUTE);
    await settleAt('completed');
  });

  it('starts no run while the agent is not hosted', async () => {
    const { os, path, send, settleAt } = await startWithAgent();
    await os.admin('PATCH', path, { hosted: false });
    await send('Hello.');
    await settleAt();
    await os.admin('PATCH', path, { hosted: true });
    await settleAt('completed');
  });

  it('is refused if it is empty, too long or for nobody', async () => {
    const { os, send } = await startWithAgent();
    const replies = await Promise.all([undefined, ' ', 7, 'x'.repeat(20_001)].map(send));
    expect(replies.map(({ status }) => status)).toEqual([400, 400, 400, 400]);
    expect((await os.admin('POST', '/admin/agents/none/messages', { text: 'Hello.' })).status).toBe(404);
  });
});
