import { withDeadline } from '@world/common';
import type { Settings } from '@world/config';
import { CommandError } from '@world/sdk';
import { HOME, MB, prepareWorkspace, protectedPaths } from '@world/workspace';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Execution, type Exit, type Sandbox, type Streams } from '../sandbox';
import { baseArguments, SEAL } from './layout';
import { Masks } from './masks';
import { MountNamespaces } from './mount-namespaces';
import { findProgram, SYSTEM_PATH } from './programs';
import { ARGUMENTS_FD, FILE_ARGUMENTS } from './sandbox-process';
import { MAIN, setupScript } from './script';
import { Standby } from './standby';

const NOTABLE_TOOLS = 'git python3 node npm perl gcc make jq curl sqlite3';
const UNFINISHED = 'a trial command did not finish';
/** The grace lets the killed command end before its folder is removed. */
const PROBE_DEADLINE = { timeoutMs: 20_000, graceMs: 5000, late: () => new Error(UNFINISHED) };

/** Real programs, in Linux namespaces and under resource limits. */
export class BubblewrapSandbox implements Sandbox {
  private readonly bwrap = findProgram('bwrap');
  private readonly prlimit = findProgram('prlimit', SYSTEM_PATH);
  private readonly bash = findProgram('bash', SYSTEM_PATH);
  private readonly standby = new Standby();
  private readonly namespaces = new MountNamespaces();
  private readonly base: string[];
  private tools: string[] = [];

  private constructor(private readonly settings: Settings) {
    this.base = baseArguments(settings);
  }

  /** Runs a real command first, and throws the reason if that does not work. */
  static async open(settings: Settings): Promise<BubblewrapSandbox> {
    const sandbox = new BubblewrapSandbox(settings);
    const folder = await mkdtemp(join(tmpdir(), 'world-probe-'));
    try {
      sandbox.tools = await sandbox.findTools(join(folder, 'workspace'));
      return sandbox;
    } finally {
      await sandbox.close();
      await rm(folder, { recursive: true, force: true });
    }
  }

  get description(): string {
    const { memoryMb, maxProcesses } = this.settings.shell;
    const tools = ['bash', ...this.tools].join(', ');
    return `bubblewrap. Real Linux programs (${tools}), up to ${maxProcesses} processes of ${memoryMb} MB.`;
  }

  async run(execution: Execution, { onOutput }: Streams, signal: AbortSignal): Promise<Exit | undefined> {
    const { workspace } = execution;
    const masks = workspace.isBorrowed ? new Masks(workspace.path) : undefined;
    try {
      const { launcher, source } = await this.namespaces.accessTo(workspace);
      await masks?.raise(() => protectedPaths(workspace.path, this.settings), signal);
      const argv = [
        [...launcher, this.bwrap, ...this.base, '--args', String(ARGUMENTS_FD)],
        [...this.limiter(execution), this.bash, '--norc', '-c', MAIN, 'bash'],
      ].flat();
      const args = ['--bind', source, HOME, ...(masks?.arguments(source) ?? []), ...FILE_ARGUMENTS, ...SEAL];
      const sandbox = await this.standby.take(argv);
      const exit = sandbox.run({ args, setup: setupScript(execution) }, onOutput, signal);
      this.standby.prepare(argv);
      return await exit;
    } catch (cause) {
      if (signal.aborted) return undefined;
      throw new CommandError(`The sandbox did not start: ${(cause as Error).message}`, { cause });
    } finally {
      await masks?.lower();
    }
  }

  async close(): Promise<void> {
    await this.standby.close();
    await this.namespaces.close();
  }

  /** Set inside the user namespace, where the kernel counts this sandbox's processes apart from its user's others. */
  private limiter({ maxFileBytes }: Execution): string[] {
    const { memoryMb, maxProcesses } = this.settings.shell;
    return [
      this.prlimit,
      `--as=${memoryMb * MB}`,
      `--nproc=${maxProcesses}`,
      `--fsize=${maxFileBytes}`,
      '--core=0',
    ];
  }

  private async findTools(folder: string): Promise<string[]> {
    const command = `for tool in ${NOTABLE_TOOLS}; do if hash $tool 2>&-; then echo $tool; fi; done`;
    const workspace = await prepareWorkspace(folder);
    let output = '';
    const execution = { command, workspace, cwd: HOME, variables: new Map(), maxFileBytes: 0, programs: [] };
    const exit = await withDeadline(PROBE_DEADLINE, ({ signal }) =>
      this.run(
        execution,
        {
          onOutput: (_, bytes) => (output += bytes.toString()),
          runProgram: () => Promise.reject(new Error(UNFINISHED)),
        },
        signal,
      ),
    );
    if (exit?.code !== 0) throw new Error(output.trim() || UNFINISHED);
    return output.split('\n').filter(Boolean);
  }
}
