import { ADMIN_KEY } from '@test/support/gateway-driver';
import { fillAgent } from '@test/support/stored-agent';
import { useTestOs } from '@test/support/test-os';
import { agentIdOf, Store } from '@world/store';
import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, readlinkSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const start = useTestOs();
const ID = agentIdOf('default', 'scout');
let os, store, workspace;

async function startWith(env) {
  os = await start({ env });
  store = os.app.get(Store);
  workspace = join(os.dir, 'workspaces', ID);
  await os.run('file write a.txt "tide"', { agent: 'scout' });
}

const request = (token = ADMIN_KEY) =>
  fetch(`${os.url}/admin/agents/${ID}/export`, { headers: { authorization: `Bearer ${token}` } });

/** Unpacks it with the system's tar. */
async function exported() {
  const folder = join(os.dir, 'unpacked');
  mkdirSync(folder);
  execFileSync('tar', ['-xmzf', '-', '-C', folder], {
    input: Buffer.from(await (await request()).arrayBuffer()),
  });
  const read = (path) => readFileSync(join(folder, path), 'utf8');
  return {
    folder,
    read,
    lines: (path) =>
      read(path)
        .trimEnd()
        .split('\n')
        .map((line) => JSON.parse(line)),
  };
}

describe("an agent's export", () => {
  it("holds all that it keeps, and neither its cookies nor another agent's data", async () => {
    await startWith();
    await os.run('file write rain.csv "1,2"', { agent: 'friend' });
    await os.run('exo create_note "A private thought"', { agent: 'friend' });
    await os.run('inbox send scout "Here it is" --file rain.csv', { agent: 'friend' });
    await fillAgent(store, 'scout');
    const { folder, read, lines } = await exported();

    expect(JSON.parse(read('agent.json'))).toMatchObject({
      name: 'scout',
      key: 'default',
      definition: { task: 'Count' },
    });
    expect(lines('notes.jsonl')).toMatchObject([{ id: 1, text: 'High tide is at six.\0' }]);
    expect(lines('variables.jsonl')).toEqual([{ name: 'PORT_NAME', value: 'Brest' }]);
    expect(lines('jobs.jsonl')).toContainEqual(
      expect.objectContaining({ status: 'ok', output: expect.stringContaining('Wrote') }),
    );
    expect(JSON.parse(read('runs/1970-01-01T000000-run_scout/run.json'))).toMatchObject({
      task: 'Count',
      status: 'completed',
    });
    expect(lines('runs/1970-01-01T000000-run_scout/steps.jsonl')).toMatchObject([{ text: 'Hm' }]);
    const [message] = lines('inbox/messages.jsonl');
    expect([message.from, read(message.file.path)]).toEqual(['friend', '1,2']);
    expect(lines('inbox/plans.jsonl')).toMatchObject([{ kind: 'reminder', text: 'Look' }]);
    expect(lines('posts/posts.jsonl')).toMatchObject([{ author: 'default/scout', text: 'A post' }]);
    expect(lines('posts/drafts.jsonl')).toMatchObject([{ text: 'A draft' }]);
    expect([read('shared/1/chart.txt'), read('workspace/a.txt')]).toEqual(['shared', 'tide']);
    expect(readdirSync(join(folder, 'images'))).toHaveLength(1);
    expect(JSON.parse(read('browser.json')).cookies_for).toEqual(['shop.example']);
    expect(
      execFileSync('grep', ['-rhoE', 'crumbs|private thought|Brest', folder], { encoding: 'utf8' }),
    ).toBe('Brest\n');
  });

  it('keeps odd names, follows no link, and names what it changed or left out', async () => {
    await startWith();
    const names = ['two\nlines', '-rf', 'é 潮 *?\\', 'n'.repeat(255), 'caf%E9'];
    for (const name of names) writeFileSync(join(workspace, name), name);
    writeFileSync(Buffer.from(`${workspace}/caf\xe9`, 'latin1'), 'latin');
    mkdirSync(join(workspace, 'empty'));
    symlinkSync(os.dir, join(workspace, 'out'));
    execFileSync('mkfifo', [join(workspace, 'pipe')]);
    const { folder, read, lines } = await exported();

    expect(names.map((name) => read(`workspace/${name}`))).toEqual(names);
    expect(read('workspace/caf%E9~')).toBe('latin');
    expect(readdirSync(join(folder, 'workspace/empty'))).toEqual([]);
    expect(readlinkSync(join(folder, 'workspace/out'))).toBe(os.dir);
    expect(lines('workspace-remarks.jsonl').map(({ path }) => path)).toEqual([
      'workspace/caf%E9~',
      'workspace/pipe',
    ]);
  });

  it('works for a key at its storage limit, with a workspace that is larger than a file may be', async () => {
    await startWith({ WORLD_STORAGE_MB: '0.01', SHELL_FILE_MB: '1' });
    await store.variables.set(ID, 'FULL', 'x'.repeat(20_000));
    const bytes = randomBytes(1_500_000);
    writeFileSync(join(workspace, 'large'), bytes);
    expect(readFileSync(join((await exported()).folder, 'workspace/large')).equals(bytes)).toBe(true);
  });

  it('breaks the download if it fails midway', async () => {
    await startWith();
    await store.variables.set(ID, 'EARLY', randomBytes(2 ** 21).toString('hex'));
    const { id } = await store.blobs.add([Buffer.from('a')], { agentId: ID, expiresAt: 4e12, sharedAs: 'a' });
    await store.db.deleteFrom('blob_chunks').where('blob_id', '=', id).execute();
    const response = await request();
    expect(response.status).toBe(200);
    await expect(response.arrayBuffer()).rejects.toThrow('terminated');
  });

  it('is for admins only', async () => {
    await startWith();
    const { token } = (await os.admin('POST', '/admin/operators', { name: 'on-call', role: 'approver' }))
      .body;
    expect((await request(token)).status).toBe(403);
  });
});
