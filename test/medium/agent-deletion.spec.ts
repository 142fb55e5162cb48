import { script } from '@test/support/agent-script';
import { ADMIN_KEY } from '@test/support/gateway-driver';
import { rowsByTable } from '@test/support/stored-agent';
import { advanceUntil, useHostedOs } from '@test/support/hosted-os';
import { clock } from '@test/support/test-os';
import { agentIdOf, Store } from '@world/store';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';

const start = useHostedOs();
const ID = agentIdOf('default', 'scout');
const SCOUT = { agent: 'scout' };
let os;

const remove = (id = ID) => clock.advanceUntil(os.admin('DELETE', `/admin/agents/${id}`));
const tablesNaming = async (id) =>
  Object.entries(await rowsByTable(os.app.get(Store)))
    .filter(
      ([table, rows]) =>
        !['audit', 'model_usage', 'deleted_agents'].includes(table) && rows.join().includes(id),
    )
    .map(([table]) => table);

describe('deleting an agent', () => {
  it('stops all of its work, and keeps nothing but the audit', async () => {
    os = await start();
    await os.admin('PATCH', '/admin/keys/default', { approve: ['lab launch'] });
    await os.admin('POST', '/admin/agents', {
      key: 'default',
      name: 'scout',
      task: 'Look',
      schedule: { every: '1h' },
    });
    for (const command of ['jobs start lab make hold', 'lab launch it', 'jobs start inbox ask "Why?"']) {
      await clock.advanceUntil(os.jobOf(command, SCOUT));
    }
    expect(await os.statusOf('inbox remind 5m "Look"', SCOUT)).toBe('ok');
    await os.startRun(script('lab make hold on'), SCOUT);
    await advanceUntil(() => expect(os.lab.started()).toEqual(['hold', 'hold on']));

    expect((await remove()).body).toEqual({ id: ID, key: 'default', name: 'scout', deleted: true });
    for (const text of ['hold', 'hold on']) {
      expect((await os.lab.call(text)).context.signal.aborted).toBe(true);
    }
    await clock.advance(6000);
    expect(await tablesNaming(ID)).toEqual([]);
    expect((await os.admin('GET', '/admin/audit?agent=scout')).body.data).not.toEqual([]);
    expect((await remove()).status).toBe(404);
  });

  it.each(['scout', ''])('lets the name "%s" start empty', async (agent) => {
    os = await start({ env: { WORLD_MAX_AGENTS: '1' } });
    await os.run('exo create_note "High tide"', { agent });
    await os.run('file write a.txt "tide"', { agent });
    await remove(agentIdOf('default', agent));

    expect((await os.run('exo create_note "Low water"', { agent })).status).toBe('ok');
    expect((await os.run('exo notes', { agent })).screen).not.toContain('High tide');
    expect((await os.run('file list', { agent })).screen).toContain('is empty');
    expect((await os.admin('GET', '/admin/agents')).body.data).toMatchObject([{ name: agent }]);
  });

  it('leaves the agent with no name an inbox, since it needs no command to exist', async () => {
    os = await start();
    await os.run('exo create_note "High tide"');
    await remove(agentIdOf('default', ''));
    expect((await os.run('inbox send default "Low water"', SCOUT)).status).toBe('ok');
    expect((await os.run('inbox list')).screen).toContain('Low water');
  });

  it('keeps nothing of a read that ends afterwards', async () => {
    os = await start();
    const reading = os.run('lab look hold', SCOUT);
    const call = await os.lab.call('hold');
    await remove();
    // So much output would be kept as a job.
    call.end('word '.repeat(20_000));
    await clock.advanceUntil(reading);
    expect(await tablesNaming(ID)).toEqual([]);
  });

  it("refuses an operator's upload that ends afterwards, which a new agent of its name would find", async () => {
    os = await start();
    await os.run('exo notes', SCOUT);
    const finding = jest.spyOn(os.app.get(Store).agentData, 'find');
    const headers = { authorization: `Bearer ${ADMIN_KEY}` };
    const upload = request(`${os.url}/admin/agents/${ID}/files/late.txt`, { method: 'PUT', headers });
    upload.write('high');
    await advanceUntil(() => expect(finding).toHaveBeenCalled());
    await remove();

    const [response] = await clock.advanceUntil(once(upload.end(' tide'), 'response'));
    expect(response.resume().statusCode).toBe(409);
    expect(existsSync(join(os.dir, 'workspaces', ID))).toBe(false);
  });

  it('removes a workspace that is deeper than a path is long, and follows no link', async () => {
    os = await start();
    await os.run('file write a.txt "tide"', SCOUT);
    const [workspace, outside] = [join(os.dir, 'workspaces', ID), join(os.dir, 'outside.txt')];
    writeFileSync(outside, 'mine');
    symlinkSync(os.dir, join(workspace, 'out'));
    execFileSync('mkdir', ['-p', `${'d'.repeat(200)}/`.repeat(30)], { cwd: workspace });

    expect((await remove()).status).toBe(200);
    expect([existsSync(workspace), existsSync(join(os.dir, 'workspaces/.deleted', ID))]).toEqual([
      false,
      false,
    ]);
    expect(readFileSync(outside, 'utf8')).toBe('mine');
  });

  it('turns the agent away while it is unfinished, and is finished by a repeat', async () => {
    os = await start();
    await os.run('file write a.txt "tide"', SCOUT);
    const obstacle = join(os.dir, 'workspaces/.deleted');
    writeFileSync(obstacle, '');
    expect(await remove()).toMatchObject({ status: 503, body: { error: { code: 'deletion_unfinished' } } });
    await expect(os.run('exo notes', SCOUT)).rejects.toMatchObject({
      status: 429,
      code: 'agent_being_deleted',
    });
    expect((await os.admin('GET', `/admin/agents/${ID}/export`)).status).toBe(409);

    rmSync(obstacle);
    expect((await remove()).status).toBe(200);
    expect(await tablesNaming(ID)).toEqual([]);
  });

  it('works for an agent whose key has been revoked', async () => {
    os = await start();
    const { key } = (await os.admin('POST', '/admin/keys', { name: 'crew' })).body;
    await os.run('file write a.txt "tide"', { key, ...SCOUT });
    const [{ id }] = (await os.admin('GET', '/admin/agents')).body.data;
    await os.admin('DELETE', '/admin/keys/crew');
    expect((await remove(id)).body).toMatchObject({ key: null, deleted: true });
    expect(await tablesNaming(id)).toEqual([]);
  });
});
