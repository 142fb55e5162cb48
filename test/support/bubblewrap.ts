import { MB } from '@world/common';
import { Settings } from '@world/config';
import { HOME, prepareWorkspace } from '@world/workspace';
import { join } from 'node:path';
import { BubblewrapSandbox } from '../../libs/environments/src/shell/bubblewrap/bubblewrap.sandbox';
import { makeTempDir, removeDir } from './temp';

/** What `runProgram` gives for a command that went well. */
export const printing = (...chunks) => ({
  exitCode: 0,
  stdout: chunks.map((chunk) => Buffer.from(chunk)),
  stderr: '',
});

/** The sandbox alone, with streams of the test's own. */
export async function openBubblewrap(env = {}) {
  const dir = makeTempDir();
  const sandbox = await BubblewrapSandbox.open(new Settings({ WORLD_DATA_DIR: join(dir, 'data'), ...env }));
  const folderOf = (agent = 'ada') => join(dir, 'workspaces', agent);

  async function run(command, { agent, stdin, runProgram, onStdout, signal, ...execution } = {}) {
    const printed = { stdout: '', stderr: '' };
    const onOutput = (stream, bytes) => {
      printed[stream] += bytes.toString();
      if (stream === 'stdout') onStdout?.(printed.stdout);
    };
    const workspace = await prepareWorkspace(folderOf(agent));
    const usual = { cwd: HOME, variables: new Map(), maxFileBytes: 256 * MB, programs: ['exo'] };
    const exit = await sandbox.run(
      { command, workspace, ...usual, ...execution },
      { stdin, runProgram, onOutput },
      signal ?? new AbortController().signal,
    );
    return { ...exit, ...printed };
  }

  /** Runs a command until it first prints. Gives that, and a way to end it. */
  async function start(command, options) {
    const cancel = new AbortController();
    let running;
    const stdout = await new Promise((onStdout, reject) => {
      running = run(command, { ...options, onStdout, signal: cancel.signal });
      running.then(({ stderr }) => reject(new Error(stderr)), reject);
    });
    const stop = () => {
      cancel.abort();
      return running;
    };
    return { stdout, stop };
  }

  return { run, start, folderOf, close: () => sandbox.close().finally(() => removeDir(dir)) };
}
