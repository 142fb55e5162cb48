import { Settings } from '@world/config';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { baseArguments } from '../../../libs/environments/src/shell/bubblewrap/layout';
import { findTool } from '../../support/tools';
import { bodyOf, inTurns, medianOf, post } from '../load';
import { atMost } from '../rows';

const MB = 2 ** 20;

export async function shell(stage) {
  const world = await stage.world({ env: { SHELL_SANDBOX: 'bubblewrap' } });
  const settings = new Settings({});
  const { memoryMb, maxProcesses, fileMb } = settings.shell;
  const limits = [
    'prlimit',
    `--as=${memoryMb * MB}`,
    `--nproc=${maxProcesses}`,
    `--fsize=${fileMb * MB}`,
    '--core=0',
  ];
  const args = [
    ...baseArguments(settings),
    '--bind',
    world.dir,
    '/workspace',
    ...limits,
    'bash',
    '--norc',
    '-c',
    'true',
  ];

  async function directly() {
    const start = performance.now();
    const [code] = await once(
      spawn(findTool('bubblewrap'), args, { stdio: ['ignore', 'pipe', 'inherit'] }),
      'close',
    );
    if (code !== 0) throw new Error(`bubblewrap ended with ${code}`);
    return performance.now() - start;
  }
  const throughTheOs = async () => (await post(world.url, bodyOf('shell run true'), '"status":"ok"')).ms;
  const times = await inTurns(
    3,
    [throughTheOs, directly].map((measure) => () => medianOf(40, measure)),
  );
  return [atMost(2, '`shell run true`, back to back', ...times, 'ms')];
}
