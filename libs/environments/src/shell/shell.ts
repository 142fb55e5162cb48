import { MB } from '@world/common';
import type { Settings, ShellSettings } from '@world/config';
import { CommandError, type OsContext, type ProgramCall, type Result } from '@world/sdk';
import { HOME, Quota, Workspaces } from '@world/workspace';
import { chooseSandbox } from './choose-sandbox';
import { CommandOutput } from './command-output';
import type { Execution, Exit, Sandbox } from './sandbox';
import { Turn } from './turn';

/** One agent's sandboxes on one worker: its long jobs, and the scripts that its scripts start. */
const MOST_AT_ONCE = 12;
const LEFT_PROCESSES =
  'A process that it left running has ended with it. To keep one, leave out the & and start it with: shell run --background <command>';

interface ShellRequest extends Pick<Execution, 'command' | 'variables'> {
  /** The time limit that it asks for. */
  seconds?: number;
  /** It gives up its turn at once. */
  isBeside?: boolean;
}

interface Run extends ShellRequest {
  context: OsContext;
  seconds: number;
  /** It may still be running when its agent's next command starts. */
  isLong: boolean;
  stopper: AbortController;
}

/** Runs agents' commands, each in its workspace and within the limits, in whichever sandbox there is. */
export class Shell {
  private readonly running = new Map<Run, Promise<Result>>();
  private readonly quota: Quota;

  private constructor(
    private readonly limits: ShellSettings,
    private readonly workspaces: Workspaces,
    private readonly sandbox: Sandbox,
  ) {
    this.quota = new Quota(limits.workspaceMb);
  }

  static async open(settings: Settings): Promise<Shell> {
    const workspaces = new Workspaces(settings);
    return new Shell(settings.shell, workspaces, (await chooseSandbox(settings)).sandbox);
  }

  get description(): string {
    const { network, allowHosts, timeoutSeconds, jobSeconds, fileMb, workspaceMb, workspace } = this.limits;
    const reach = network === 'off' && allowHosts.length > 0 ? `only ${allowHosts.join(', ')}` : network;
    return [
      `Sandbox: ${this.sandbox.description}`,
      `Files in ${HOME} and your cd are kept. /tmp, exports and processes end with each command.`,
      'Other commands are programs here: world <command>.',
      `No terminal. Network: ${reach}.`,
      `Limits: ${timeoutSeconds} s a command (${jobSeconds} s as a job or with --timeout), ` +
        `${fileMb} MB a file${workspace ? '' : `, ${workspaceMb} MB in all`}.`,
    ].join('\n');
  }

  async run(request: ShellRequest, context: OsContext): Promise<Result> {
    const { timeoutSeconds, jobSeconds } = this.limits;
    const seconds = request.seconds ?? (context.background ? jobSeconds : timeoutSeconds);
    const most = Math.max(timeoutSeconds, jobSeconds);
    if (seconds > most) {
      throw new CommandError(`--timeout may be ${most} seconds at most (SHELL_JOB_SECONDS).`);
    }
    if (this.runsOf(context).length >= MOST_AT_ONCE) {
      const problem = `You have ${MOST_AT_ONCE} shell commands running, which is the most. Cancel one first.`;
      throw new CommandError(problem, { hints: ['jobs list'] });
    }

    const isLong = request.isBeside === true || seconds > timeoutSeconds;
    const run = { ...request, context, seconds, isLong, stopper: new AbortController() };
    const result = this.runInWorkspace(run);
    this.running.set(run, result);
    return result.finally(() => this.running.delete(run));
  }

  /** Ends the commands that still run, and waits until they have been cleared up after. */
  async close(): Promise<void> {
    for (const { stopper } of this.running.keys()) {
      stopper.abort('Stopped, since the shell is shutting down.');
    }
    await Promise.allSettled(this.running.values());
    await this.sandbox.close();
  }

  private runsOf({ agent }: OsContext): Run[] {
    return [...this.running.keys()].filter(({ context }) => context.agent.id === agent.id);
  }

  private async runInWorkspace(run: Run): Promise<Result> {
    const { command, variables, context } = run;
    const agentId = context.agent.id;
    const { workspace, cwd } = await this.workspaces.open(agentId);
    const quota = workspace.isBorrowed ? undefined : this.quota;
    const wasFull = await quota?.whyFull(workspace.path);
    const execution = {
      command,
      variables,
      workspace,
      cwd: context.cwd ?? cwd,
      maxFileBytes: wasFull ? 0 : this.limits.fileMb * MB,
      programs: await context.programs.names(),
      network: this.runsOf(context).some(({ isLong }) => isLong) ? agentId : undefined,
    };

    const output = new CommandOutput(context, this.limits.fileMb, run.stopper);
    const turn = new Turn(context);
    if (run.isLong) turn.endAfter(run.isBeside ? 0 : this.limits.timeoutSeconds);
    const { exit, stop } = await this.execute(run, execution, output).finally(() => turn.close());
    // A command that ran beside others, or inside a script, does not move the agent.
    const movesAgent = !turn.hasEnded && context.cwd === undefined;
    if (movesAgent && exit?.cwd && exit.cwd !== cwd) await this.workspaces.rememberFolder(agentId, exit.cwd);
    context.signal.throwIfAborted();

    const isFull = await quota?.whyFull(workspace.path, { afterCommand: true });
    return {
      bytes: output.bytes,
      stderr: output.errors,
      abridged: output.isAbridged,
      exitCode: exit?.code,
      notice: [stop, isFull, exit?.leftProcesses && LEFT_PROCESSES].filter(Boolean).join('\n'),
      failed: exit?.code !== 0 || output.isCut || Boolean(isFull && !wasFull),
      hints: isFull ? [`shell run du -ah ${HOME} | sort -h | tail`] : undefined,
    };
  }

  /** Runs one command, and stops it at a limit. `stop` says why, if it was stopped. */
  private async execute(
    { context, seconds, stopper }: Run,
    execution: Execution,
    output: CommandOutput,
  ): Promise<{ exit?: Exit; stop?: string }> {
    const { workspace } = execution;
    const stopWith = (reason: string) => () => stopper.abort(reason);
    const timer = setTimeout(stopWith(`Timed out after ${seconds} s, and was stopped.`), seconds * 1000);
    const endWatch = workspace.isBorrowed
      ? undefined
      : this.quota.watch(workspace.path, stopWith('Stopped at the size limit.'));
    const signal = AbortSignal.any([context.signal, stopper.signal]);
    const streams = {
      stdin: context.stdin?.bytes,
      onOutput: output.add,
      runProgram: (call: ProgramCall) => context.programs.run(call),
    };
    try {
      const exit = await this.sandbox.run(execution, streams, signal);
      return { exit, stop: exit && !output.isCut ? undefined : String(signal.reason) };
    } finally {
      clearTimeout(timer);
      endWatch?.();
      output.end();
    }
  }
}
