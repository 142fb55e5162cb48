import { withDeadline } from '@world/common';
import type { Settings } from '@world/config';
import { CommandError } from '@world/sdk';
import type { EgressProxy } from '@world/web';
import { HOME, prepareWorkspace, protectedPaths } from '@world/workspace';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Execution, type Exit, type Sandbox, type Streams } from '../sandbox';
import { CHANNEL, Channel } from './channel';
import { openProxy, relayScript, usesProxy } from './egress';
import { launcher } from './launcher';
import { baseArguments, READ_ONLY_REMOUNTS } from './layout';
import { Masks } from './masks';
import { MountNamespaces } from './mount-namespaces';
import { closeNetwork, type Network, openNetwork } from './network';
import { OsCalls } from './os-calls';
import { programLinks } from './os-client';
import { requireProgram, SYSTEM_PATH } from './programs';
import { ARGUMENTS_FD, FILE_ARGUMENTS } from './sandbox-process';
import { Scratch } from './scratch';
import { setupScript } from './script';
import { RefCounted } from './ref-counted';
import { Standby } from './standby';
import { SUPERVISOR_FILE, supervisorScript } from './supervisor';
import { TOOL_PROBE, InstalledTools } from './installed-tools';

const UNFINISHED = 'a trial command did not finish';
/** The grace lets the killed command end before its folder is removed. */
const PROBE_DEADLINE = { timeoutMs: 20_000, graceMs: 5000, late: () => new Error(UNFINISHED) };

/** What has been set up on the host for one command. */
interface HostResources {
  channel: Channel;
  masks?: Masks;
  network?: Network;
}

/** Real programs, in Linux namespaces and under resource limits. */
export class BubblewrapSandbox implements Sandbox {
  private readonly bwrap = requireProgram('bwrap');
  private readonly bash = requireProgram('bash', SYSTEM_PATH);
  private readonly scratch = new Scratch();
  private readonly standby = new Standby(this.scratch);
  private readonly networks = new RefCounted<Network>(closeNetwork);
  /** Shared, because masks lock their folder: a command would otherwise wait for a server or for its own caller. */
  private readonly masks = new RefCounted<Masks>((masks) => masks.unmount());
  private readonly namespaces = new MountNamespaces();
  private readonly base: string[];
  private tools = new InstalledTools();

  private constructor(private readonly settings: Settings) {
    this.base = baseArguments(settings);
  }

  /** Runs a real command first, and throws the reason if that does not work. */
  static async open(settings: Settings): Promise<BubblewrapSandbox> {
    const sandbox = new BubblewrapSandbox(settings);
    const folder = await mkdtemp(join(tmpdir(), 'world-probe-'));
    try {
      sandbox.tools = new InstalledTools(await sandbox.probe(join(folder, 'workspace')));
      return sandbox;
    } finally {
      await sandbox.close();
      await rm(folder, { recursive: true, force: true });
    }
  }

  get description(): string {
    const { memoryMb, maxProcesses } = this.settings.shell;
    const names = ['bash', ...this.tools.notable].join(', ');
    return `bubblewrap. Real Linux programs (${names}), up to ${maxProcesses} processes of ${memoryMb} MB.`;
  }

  async run(execution: Execution, streams: Streams, signal: AbortSignal): Promise<Exit | undefined> {
    const { settings } = this;
    const { workspace } = execution;
    const networkName = settings.shell.network === 'off' ? execution.network : undefined;
    let channel: Channel | undefined;
    let proxy: EgressProxy | undefined;
    const mountMasks = () =>
      Masks.mount(workspace.path, () => protectedPaths(workspace.path, settings), signal);
    try {
      const [network, masks] = await Promise.all([
        networkName === undefined
          ? undefined
          : this.networks.join(networkName, () => openNetwork(this.bwrap)),
        workspace.isBorrowed ? this.masks.join(workspace.path, mountMasks) : undefined,
      ]);
      channel = new Channel(this.scratch, workspace.owner);
      // Each caller is a process, so only a script that abuses the channel meets this limit.
      await new OsCalls(channel, streams.runProgram, settings.shell.maxProcesses).listen();
      if (usesProxy(settings)) {
        proxy = await openProxy(settings, { channel, account: workspace.path, onOutput: streams.onOutput });
      }
      return await this.launch(execution, streams, { channel, masks, network }, signal);
    } catch (cause) {
      if (signal.aborted) return undefined;
      if (cause instanceof CommandError) throw cause;
      throw new CommandError(`The sandbox did not start: ${(cause as Error).message}`, { cause });
    } finally {
      proxy?.close();
      channel?.close();
      if (networkName !== undefined) await this.networks.leave(networkName);
      if (workspace.isBorrowed) await this.masks.leave(workspace.path);
    }
  }

  async close(): Promise<void> {
    await this.standby.close();
    await Promise.all([this.namespaces.close(), this.scratch.close()]);
  }

  private async launch(
    execution: Execution,
    streams: Streams,
    { channel, masks, network }: HostResources,
    signal: AbortSignal,
  ): Promise<Exit | undefined> {
    const { workspace, maxFileBytes } = execution;
    const { mount, source } = await this.namespaces.accessTo(workspace);
    const programs = this.tools.freeNames(execution.programs);
    const argv = [
      launcher({ mount, owner: workspace.owner, network }),
      [this.bwrap, ...this.base, ...(network ? ['--share-net'] : []), '--args', String(ARGUMENTS_FD)],
      [this.bash, '--norc', '-c', `. ${SUPERVISOR_FILE}`],
    ].flat();
    const args = [
      ['--bind', source, HOME, ...(masks?.arguments(source) ?? [])],
      [
        '--ro-bind',
        channel.path,
        CHANNEL,
        ...FILE_ARGUMENTS,
        ...programLinks(programs),
        ...READ_ONLY_REMOUNTS,
      ],
    ].flat();
    const supervisor = supervisorScript({
      ...this.settings.shell,
      maxFileBytes,
      hasInput: streams.stdin !== undefined,
      helper: usesProxy(this.settings) ? relayScript(this.settings) : undefined,
    });
    const setup = setupScript({ ...execution, programs }, this.tools.variables);
    // No standby for a shared network: by the next command, its descriptor may refer to another agent's network.
    const sandbox = await (network ? this.standby.start(argv) : this.standby.take(argv));
    const exit = sandbox.run({ args, supervisor, setup }, streams, signal);
    if (!network) this.standby.prepare(argv);
    return exit;
  }

  private async probe(folder: string): Promise<string> {
    const workspace = await prepareWorkspace(folder);
    let output = '';
    const execution = {
      command: TOOL_PROBE,
      workspace,
      cwd: HOME,
      variables: new Map(),
      maxFileBytes: 0,
      programs: [],
    };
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
    return output;
  }
}
