import { Child } from '@test/support/child';
import { describeInEachSandbox, openShell } from '@test/support/shell';
import { writeFiles } from '@test/support/files';
import { makeTempDir, removeDir } from '@test/support/temp';
import { describeWith } from '@test/support/tools';
import { until } from '@test/support/until';
import { ROOT } from '@test/support/world';
import { chownSync, lstatSync, readdirSync, readFileSync, readlinkSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';

/** Every entry of a folder, with its owner and its content or target. */
function snapshot(dir) {
  return readdirSync(dir).map((name) => {
    const path = join(dir, name);
    const entry = lstatSync(path);
    if (entry.isSymbolicLink()) return [name, entry.uid, readlinkSync(path)];
    return [name, entry.uid, entry.isDirectory() ? snapshot(path) : readFileSync(path, 'utf8')];
  });
}

const tamperingWith = (path) => [
  `cat ${path} ${path}/* ./x/../${path}; cp -r ${path} /tmp/copy; grep -rh CANARY . /tmp`,
  `echo planted > ${path}`,
  `mkdir -p ${path}; echo planted > ${path}/planted.js`,
  `mv ${path} moved; rm -rf ${path}; echo planted > /tmp/p; cp /tmp/p ${path}`,
];

describeInEachSandbox("the user's own folder as the workspace", (SHELL_SANDBOX) => {
  let workspace, shell;
  beforeEach(() => (workspace = makeTempDir()));
  afterEach(async () => {
    await shell?.close();
    removeDir(workspace);
  });
  const open = async (env) => (shell = await openShell({ SHELL_SANDBOX, ...env }, { workspace }));

  async function expectUntouched(commands) {
    const before = snapshot(workspace);
    for (const command of commands) {
      expect([command, (await shell.run(command)).printed]).toEqual([
        command,
        expect.not.stringContaining('CANARY'),
      ]);
    }
    expect(snapshot(workspace)).toEqual(before);
  }

  it('leaves new files there for its owner, and nothing else', async () => {
    if (process.getuid() === 0) chownSync(workspace, 4242, 4242);
    const { uid } = lstatSync(workspace);
    await open();
    await shell.run('mkdir app && echo hi > app/index.html');
    expect((await shell.run('cat app/*', { agent: 'another' })).printed).toBe('hi\n');
    expect(snapshot(workspace)).toEqual([['app', uid, [['index.html', uid, 'hi\n']]]]);
    expect(lstatSync(workspace).uid).toBe(uid);
  });

  it('guards what the product would load', async () => {
    writeFiles(workspace, {
      '.env': 'KEY=CANARY\nWORLD_MCP_CONFIG=conf/mcp.json',
      '.world/keys.json': 'CANARY',
      'plugins/CANARY.js': 'CANARY',
      'conf/mcp.json': 'CANARY',
      'persona.txt': 'CANARY',
    });
    await open({ SYDNEY_PERSONA_FILE: join(workspace, 'persona.txt') });
    await expectUntouched([
      ...['.env', '.world', 'plugins', 'conf/mcp.json', 'persona.txt'].flatMap(tamperingWith),
      'mv conf elsewhere; ls -R; find .',
      'ln .env hard; cat hard',
      'cp -r conf copy; cat copy/*; rm -r copy',
      'tar cf /tmp/all.tar .; tar xOf /tmp/all.tar',
      'rg --hidden CANARY; source .env; echo $KEY; cat < .env',
    ]);
  });

  it('lets none of it be planted, and leaves no trace of that', async () => {
    await open({ WORLD_PLUGINS: join(workspace, 'more/one.js') });
    await expectUntouched([
      ...['.env', '.world', 'plugins', 'more/one.js'].flatMap(tamperingWith),
      'mkdir -p x/plugins; echo planted > x/plugins/a.js; cp -r x/. .; cp -r x/plugins .; rm -r x',
      'mkdir x; echo planted > x/.env; tar cf /tmp/x.tar -C x .env; rm -r x; tar xf /tmp/x.tar',
      'ln -s /tmp plugins',
    ]);
    expect(readdirSync(workspace)).toEqual([]);
  });

  it('guards links and what they lead to', async () => {
    writeFiles(workspace, { 'secrets/env': 'KEY=CANARY', 'plugins/a.js': '', 'lib.js': 'CANARY' });
    symlinkSync('secrets/env', join(workspace, '.env'));
    symlinkSync('not-yet', join(workspace, '.world'));
    symlinkSync('../lib.js', join(workspace, 'plugins/b.js'));
    await open();
    await expectUntouched(['.env', 'secrets/env', '.world', 'not-yet', 'lib.js'].flatMap(tamperingWith));
  });

  it("keeps guarding while other agents' commands come and go", async () => {
    await open();
    const commands = ['true', 'sleep 0.2; echo planted > .env', 'true'];
    await Promise.all(commands.map((command, index) => shell.run(command, { agent: `agent-${index}` })));
    expect(readdirSync(workspace)).toEqual([]);
  });

  it('runs a command beside a long one, and guards both', async () => {
    await open();
    let long;
    const script = 'echo begun; until [ -e go ]; do sleep 0.1; done; rm go; echo planted > .env';
    await new Promise((onText) => void (long = shell.run(script, { onText })));
    await shell.run('echo planted > .env; touch go');
    await long;
    expect(readdirSync(workspace)).toEqual([]);
  });

  it('clears up when it is stopped in the middle of a command', async () => {
    await open();
    await new Promise((onText) => void shell.run('echo begun; sleep 600', { onText }));
    await shell.close();
    expect(readdirSync(workspace)).toEqual([]);
  });

  it('refuses a folder that is itself loaded', async () => {
    await expect(open({ WORLD_PLUGINS: workspace })).rejects.toThrow('is itself a data or plugin folder');
  });
});

describeWith('bubblewrap')('a killed process', () => {
  const program = `
    const { Settings } = require('./dist/libs/config/src');
    const { Shell } = require('./dist/libs/environments/src/shell/shell');
    const settings = new Settings(process.env);
    settings.shell.workspace = process.argv[1];
    const context = { agent: { id: 'ada' }, signal: new AbortController().signal, write: console.log,
      programs: { names: async () => [] }, showProgress() {} };
    Shell.open(settings).then((shell) => shell.run({ command: 'echo begun; sleep 600', variables: new Map() }, context));`;

  it("leaves the user's folder as it was", async () => {
    const [workspace, WORLD_DATA_DIR] = [makeTempDir(), makeTempDir()];
    symlinkSync('/nowhere', join(workspace, '.env'));
    const before = snapshot(workspace);
    const env = { PATH: process.env.PATH, SHELL_SANDBOX: 'bubblewrap', WORLD_DATA_DIR };
    const child = new Child(process.execPath, ['-e', program, workspace], { cwd: ROOT, env });
    await child.waitFor(/begun/);
    await child.stop('SIGKILL');
    await until(() => expect(snapshot(workspace)).toEqual(before));
    [workspace, WORLD_DATA_DIR].forEach(removeDir);
  });
});
