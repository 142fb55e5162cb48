import { DAY_MS } from '@world/common';
import { AccountsService } from '@world/os';
import { RunsService } from '@world/runs';
import { gate } from '../fakes/openai';
import { output, script, world } from '../support/agent-script';
import { advanceUntil, useHostedOs } from '../support/hosted-os';
import { clock } from '../support/test-os';

const start = useHostedOs();

const summary = ({ commands }) => commands.map(({ action, text, status }) => `${action} ${text}: ${status}`);
const cancel = async (os, id) => os.app.get(RunsService).cancel(await os.app.get(RunsService).find(id));
const heldJobs = async (os) => (await os.admin('GET', '/admin/approvals')).body.data;

async function startWithApprovals() {
  const os = await start();
  await os.admin('PATCH', '/admin/keys/default', { approve: ['lab launch'] });
  return os;
}

async function decide(os, decision, body = {}) {
  const [{ id }] = await heldJobs(os);
  await os.admin('POST', `/admin/approvals/${id}/${decision}`, body);
}

describe('a run', () => {
  it('works as its agent, and lists what really ran beside its own account', async () => {
    const os = await start();
    const task = script('exo create_note tea', 'lab nosuch', 'exo delete_note 99', output('All went well.'));
    const run = await os.runWith(await os.startRun(task, { agent: 'ada' }), 'completed');

    expect(run.output).toBe('All went well.');
    expect(summary(run)).toEqual(['create_note tea: ok', 'delete_note 99: error']);
    expect((await os.run('exo notes', { agent: 'ada' })).screen).toContain('tea');
    expect((await os.run('exo notes')).screen).not.toContain('tea');
  });

  it('stores any text', async () => {
    const os = await start();
    const odd = 'nul \0 half \ud83d';
    const run = await os.runWith(await os.startRun(script(output(odd)), { instructions: odd }), 'completed');
    expect(run).toMatchObject({ output: odd, instructions: odd });
  });

  it.each([
    ['repeating', () => JSON.stringify(world('lab look same')), 5],
    ['unreadable', () => 'No idea.', 4],
    ['max-steps', () => JSON.stringify({ step: 'think', content: 'Hm.' }), 50],
    ['error', { error: 'auth' }, 1],
  ])('stops for the reason %s, as "world agent" does', async (reason, reply, calls) => {
    const os = await start();
    os.model.always(reply);
    const run = await os.runWith(await os.startRun('Work.'), 'stopped');
    expect([run.reason, os.model.calls.length]).toEqual([reason, calls]);
    expect(run.detail).not.toContain(os.model.apiKey);
  });

  it('keeps its task and instructions in view when its history is shortened', async () => {
    const os = await start();
    let count = 0;
    os.model.always(() =>
      JSON.stringify(++count < 30 ? world(`lab look ${count} ${'x'.repeat(7000)}`) : output('')),
    );
    await os.runWith(await os.startRun('Count the sheep.', { instructions: 'Speak French.' }), 'completed');

    const { messages } = os.model.calls.at(-1);
    expect(messages.length).toBeLessThan(2 * 29);
    expect(messages[0].content).toMatch(/Speak French\.[^]*Count the sheep\./);
  });

  it('keeps the reply that it has paid for while the database takes no writes', async () => {
    const os = await start();
    os.model.reply(async () => (await os.setWritable(false), JSON.stringify(world('lab make one'))));
    const id = await os.startRun('Make one.');
    await advanceUntil(() => expect(os.model.calls).toHaveLength(1));
    await clock.advanceUntil(os.model.requests[0].closed);
    await clock.advance(3000);
    await os.setWritable(true);
    await os.runWith(id, 'completed');
    expect([os.model.calls.length, os.lab.started()]).toEqual([2, ['one']]);
  });

  it('is deleted after WORLD_RUN_DAYS, and gives its storage back', async () => {
    const os = await start({ env: { WORLD_RUN_DAYS: '2' } });
    const stored = async () => (await os.admin('GET', '/admin/keys')).body.data[0].storage_bytes;
    const { id } = await os.runWith(await os.startRun(script(output('x'.repeat(1000)))), 'completed');
    clock.jump(DAY_MS);
    await clock.advance(60_000);
    expect(await stored()).toBeGreaterThan(3000);

    clock.jump(DAY_MS);
    await advanceUntil(async () => expect(await os.app.get(RunsService).find(id)).toBeUndefined());
    expect(await stored()).toBe(0);
  });
});

describe('a run that waits', () => {
  it('posts after approval for two model calls in all, and holds up no other run', async () => {
    const os = await startWithApprovals();
    const id = await os.startRun(script('lab launch rocket'));
    expect(summary(await os.runWith(id, 'waiting'))).toEqual(['launch rocket: pending']);
    await clock.advance(60_000);
    expect(os.model.calls).toHaveLength(1);
    await os.runWith(await os.startRun(script(output('Quick.'))), 'completed');

    await decide(os, 'approve');
    const run = await os.runWith(id, 'completed');
    expect(run.output).toContain('Done: rocket');
    expect(run.output).not.toMatch(/Pending|Replayed|has ended/);
    expect(summary(run)).toEqual(['launch rocket: ok']);
    expect([os.model.calls.length, os.lab.started()]).toEqual([3, ['rocket']]);
  });

  it('is told why its command was rejected', async () => {
    const os = await startWithApprovals();
    const id = await os.startRun(script('lab launch rocket'));
    await os.runWith(id, 'waiting');
    await decide(os, 'reject', { reason: 'too loud' });
    const run = await os.runWith(id, 'completed');
    expect(run.output).toContain('Denied: an operator rejected it: too loud');
    expect(summary(run)).toEqual(['launch rocket: denied']);
  });

  it('goes on with the rest of its message, and repeats none of it', async () => {
    const os = await start();
    const id = await os.startRun(script('lab make first\nlab make hold\nlab make last'));
    await os.runWith(id, 'waiting');
    (await os.lab.call('hold')).end();
    const run = await os.runWith(id, 'completed');
    expect(summary(run)).toEqual(['make first: ok', 'make hold: ok', 'make last: ok']);
    expect(os.lab.started()).toEqual(['first', 'hold', 'last']);
  });

  it('does not wait for a job in the background until it says so', async () => {
    const os = await start();
    os.model.reply(JSON.stringify(world('jobs start lab make hold')), ({ messages }) =>
      JSON.stringify(world(`jobs wait ${/j[\da-f]{12}/.exec(messages.at(-1).content)}`)),
    );
    const id = await os.startRun('Make it.');
    await os.runWith(id, 'waiting');
    expect(os.model.calls).toHaveLength(2);
    (await os.lab.call('hold')).end('Made at last');
    expect((await os.runWith(id, 'completed')).output).toContain('Made at last');
  });

  it('gets the outcome of a held command at the end of a pipe', async () => {
    const os = await startWithApprovals();
    const id = await os.startRun(script('lab make "text" | lab launch'));
    await os.runWith(id, 'waiting');
    await decide(os, 'approve');
    expect((await os.runWith(id, 'completed')).output).toContain('Done: Done: text');
    expect(os.lab.started()).toHaveLength(2);
  });

  it('repeats nothing after a pause that has outlasted the ledger', async () => {
    const os = await start();
    const id = await os.startRun(script('lab make hold'));
    await os.runWith(id, 'waiting');
    await os.admin('POST', '/admin/pause', {});
    (await os.lab.call('hold')).end();
    await os.runWith(id, 'paused');
    clock.jump(8 * DAY_MS);
    await clock.advance(60_000);

    await os.admin('POST', '/admin/resume', {});
    expect((await os.runWith(id, 'completed')).output).toContain('no longer known whether the command ran');
    expect(os.lab.started()).toEqual(['hold']);
  });
});

describe('an operator', () => {
  it.each([[{}], [{ key: 'default' }]])(
    'pauses a run with a pause of %j, before its command',
    async (target) => {
      const os = await start();
      const hold = gate();
      os.model.reply({ text: JSON.stringify(world('lab make one')), hold });
      const id = await os.startRun('Make one.');
      await advanceUntil(() => expect(os.model.calls).toHaveLength(1));
      await os.admin('POST', '/admin/pause', target);
      hold.release();
      await os.runWith(id, 'paused');
      await clock.advance(10_000);
      expect([os.model.calls.length, os.lab.started()]).toEqual([1, []]);

      await os.admin('POST', '/admin/resume', target);
      expect(summary(await os.runWith(id, 'completed'))).toEqual(['make one: ok']);
    },
  );

  it('resumes a run that paused too late for the resume to wake it', async () => {
    const os = await start();
    const accounts = os.app.get(AccountsService);
    jest.spyOn(accounts, 'confirmed').mockResolvedValueOnce({ isPaused: () => true });
    const id = await os.startRun('Work.');
    await os.runWith(id, 'paused');
    await os.runWith(id, 'completed');
    expect(os.model.calls).toHaveLength(1);
  });

  it('cancels a run together with its command', async () => {
    const os = await start();
    const id = await os.startRun(script('lab make hold', 'lab make next'));
    await os.runWith(id, 'waiting');
    await cancel(os, id);
    expect((await os.lab.call('hold')).context.signal.aborted).toBe(true);
    await advanceUntil(async () =>
      expect(summary(await os.runWith(id, 'cancelled'))).toEqual(['make hold: unknown']),
    );
    expect(os.model.calls).toHaveLength(1);
  });

  it.each(['lab launch rocket', 'lab look "up" | lab launch'])(
    'withdraws the approval of "%s" by a cancel',
    async (line) => {
      const os = await startWithApprovals();
      const id = await os.startRun(script(line));
      await os.runWith(id, 'waiting');
      await cancel(os, id);
      expect(await heldJobs(os)).toEqual([]);
    },
  );

  it('cancels a model call that is under way', async () => {
    const os = await start();
    os.model.reply({ stall: true });
    const id = await os.startRun('Think.');
    await advanceUntil(() => expect(os.model.calls).toHaveLength(1));
    await cancel(os, id);
    await clock.advanceUntil(os.model.requests[0].closed);
    expect((await os.runWith(id, 'cancelled')).steps).toEqual([]);
  });

  it('withdraws what the runs of a key wait for by revoking it', async () => {
    const os = await start();
    await os.admin('POST', '/admin/keys', { name: 'team' });
    const id = await os.startRun(script('inbox ask "May I?"'), { key: 'team' });
    await os.runWith(id, 'waiting');
    await os.admin('DELETE', '/admin/keys/team');
    await os.runWith(id, 'stopped');
    await advanceUntil(async () => expect((await os.admin('GET', '/admin/questions')).body.data).toEqual([]));
  });

  it('stops the runs of a key by revoking it', async () => {
    const os = await start();
    await os.admin('POST', '/admin/keys', { name: 'team' });
    await os.admin('POST', '/admin/pause', { key: 'team' });
    const id = await os.startRun('Work.', { key: 'team' });
    await os.runWith(id, 'paused');
    await os.admin('DELETE', '/admin/keys/team');
    expect(await os.runWith(id, 'stopped')).toMatchObject({
      reason: 'denied',
      detail: 'Its key has been revoked.',
    });
  });
});
