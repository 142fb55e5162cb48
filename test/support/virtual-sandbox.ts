import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { Settings } from '../../dist/libs/config/src';
import { VirtualSandbox } from '../../dist/libs/environments/src/shell/virtual/virtual.sandbox';
import { makeTempDir, removeDir } from './temp';

/** The built virtual sandbox by itself, on a workspace of its own. */
export function openVirtualSandbox(env = {}) {
  const dir = makeTempDir();
  const path = join(dir, 'workspace');
  mkdirSync(path);
  const sandbox = new VirtualSandbox(new Settings({ WORLD_DATA_DIR: join(dir, 'data'), ...env }));
  return {
    path,
    close: () => sandbox.close().finally(() => removeDir(dir)),
    /** Gives the exit, with stdout as `bytes` and as text. Other options go into the `Execution`. */
    async run(command, { stdin, runProgram, onOutput, signal = new AbortController().signal, ...rest } = {}) {
      const output = { stdout: [], stderr: [] };
      const keep = (stream, bytes) => {
        output[stream].push(bytes);
        onOutput?.();
      };
      const defaults = {
        workspace: { path },
        cwd: '/workspace',
        variables: new Map(),
        maxFileBytes: 2 ** 28,
      };
      const execution = { ...defaults, programs: [], command, ...rest };
      const exit = await sandbox.run(execution, { stdin, runProgram, onOutput: keep }, signal);
      const bytes = Buffer.concat(output.stdout);
      return { ...exit, bytes, stdout: bytes.toString(), stderr: Buffer.concat(output.stderr).toString() };
    },
  };
}
