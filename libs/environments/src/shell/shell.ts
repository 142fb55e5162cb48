import type { Settings, ShellSettings } from '@world/config';
import { aside, outside, type CommandContext, type OsContext, type Result } from '@world/sdk';
import { HOME, MB, Quota, Workspaces } from '@world/workspace';
import { chooseSandbox } from './choose-sandbox';
import { Transcript } from './output/transcript';
import { type Execution, type Exit, type Sandbox } from './sandbox';

/** Runs agents' commands, each in its workspace and within the limits, in whichever sandbox there is. */
export class Shell {
  private readonly running = new Map<AbortController, Promise<Result>>();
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
    const { network, timeoutSeconds, fileMb, workspaceMb, workspace } = this.limits;
    return [
      `Sandbox: ${this.sandbox.description}`,
      `Files in ${HOME} and your cd are kept. /tmp, exports and background jobs end with each command.`,
      `No terminal or input. Network: ${network}.`,
      `Limits: ${timeoutSeconds} s a command, ${fileMb} MB a file${workspace ? '' : `, ${workspaceMb} MB in all`}.`,
    ].join('\n');
  }

  run(command: string, variables: Execution['variables'], context: CommandContext): Promise<Result> {
    const stopper = new AbortController();
    const result = this.runInWorkspace({ command, variables }, context, stopper);
    this.running.set(stopper, result);
    return result.finally(() => this.running.delete(stopper));
  }

  /** Ends the commands that still run, and waits until they have been cleared up after. */
  async close(): Promise<void> {
    for (const stopper of this.running.keys()) stopper.abort('Stopped, since the shell is shutting down.');
    await Promise.allSettled(this.running.values());
    await this.sandbox.close();
  }

  private async runInWorkspace(
    request: Pick<Execution, 'command' | 'variables'>,
    context: CommandContext,
    stopper: AbortController,
  ): Promise<Result> {
    const { workspace, cwd } = await this.workspaces.open(context.agent.id);
    const quota = workspace.isBorrowed ? undefined : this.quota;
    const wasFull = await quota?.whyFull(workspace.path);
    const maxFileBytes = wasFull ? 0 : this.limits.fileMb * MB;

    const { exit, stop } = await this.execute(
      { ...request, workspace, cwd, maxFileBytes, programs: [] },
      context,
      stopper,
    );
    if (exit?.cwd && exit.cwd !== cwd) await this.workspaces.rememberFolder(context.agent.id, exit.cwd);
    context.signal.throwIfAborted();

    const isFull = await quota?.whyFull(workspace.path, { afterCommand: true });
    return {
      exitCode: exit?.code,
      notice: [stop, isFull].filter(Boolean).join('\n'),
      failed: exit?.code !== 0 || Boolean(isFull && !wasFull),
      hints: isFull ? [`shell run du -ah ${HOME} | sort -h | tail`] : undefined,
    };
  }

  /** Streams the output of one command, and stops it at a limit. `stop` says why, if it was stopped. */
  private async execute(
    execution: Execution,
    context: CommandContext,
    stopper: AbortController,
  ): Promise<{ exit?: Exit; stop?: string }> {
    const { timeoutSeconds } = this.limits;
    const { workspace } = execution;
    const stopWith = (reason: string) => () => stopper.abort(reason);
    const timer = setTimeout(
      stopWith(`Timed out after ${timeoutSeconds} s, and was stopped.`),
      timeoutSeconds * 1000,
    );
    const endWatch = workspace.isBorrowed
      ? undefined
      : this.quota.watch(workspace.path, stopWith('Stopped at the size limit.'));
    const transcript = new Transcript({
      output: (text) => context.write(outside('shell', text)),
      layout: (text) => context.write({ ...aside(text), outside: 'shell' }),
      note: (text) => context.write(aside(`[${text}]\n`)),
    });
    const signal = AbortSignal.any([context.signal, stopper.signal]);
    try {
      const exit = await this.sandbox.run(
        execution,
        {
          onOutput: (stream, bytes) => transcript.add(stream, bytes),
          runProgram: (call) => (context as OsContext).programs.run(call),
        },
        signal,
      );
      return { exit, stop: exit ? undefined : String(signal.reason) };
    } finally {
      clearTimeout(timer);
      endWatch?.();
      transcript.end();
    }
  }
}
