import { messageOf } from '@world/common';
import type { CommandCall, ParsedCommand } from '@world/interpreter';
import { contentOf, type ContentRef, type Invocation, notRun, type Outcome, type Parent } from '@world/jobs';
import type { ProgramCall, ProgramResult, Programs } from '@world/sdk';
import pLimit from 'p-limit';
import type { Catalogue } from '../catalogue';
import { lacksInput, LONGEST_COMMAND, withInput } from '../lifecycle';
import { describePending, footerOf } from '../screen';
import type { SubcommandRunner } from './subcommand-runner';

const MOST_AT_ONCE = 16;
/** How many scripts may stand above a command. */
const DEEPEST = 3;
/** A script that is started by another borrows this share of what that one has left, and returns what it does not use. */
const LENT_SHARE = 0.1;
const EXIT_CODES = { ok: 0, failed: 1, pending: 2 };

/** Runs the OS commands of one script, within what that script may start. */
export class ProgramRunner implements Programs {
  started = 0;
  private readonly atOnce = pLimit(MOST_AT_ONCE);
  private readonly allowance: number;

  /** `turns` gives the queues on which the script holds its agent's lease, for `Parent.turns`. */
  constructor(
    private readonly runner: SubcommandRunner,
    private readonly script: Invocation,
    private readonly turns: (queue: string) => Parent['turns'],
    maxCommands: number,
  ) {
    this.allowance = script.parent?.allowance ?? maxCommands;
  }

  async names(): Promise<string[]> {
    const { environments } = await this.runner.services.catalogues.current();
    return environments.flatMap(({ name, aliases = [] }) => (name === 'os' ? [] : [name, ...aliases]));
  }

  async run(call: ProgramCall): Promise<ProgramResult> {
    const outcome = await this.outcomeOf(call).catch((error: unknown) => notRun(messageOf(error)));
    const { status, content, pending } = outcome;
    const stdout = content ? this.runner.services.contents.take(content).bytes : [];
    if (pending) {
      const stderr = `${describePending(pending)}\n`;
      // For `id=$(world jobs start …)`.
      return {
        exitCode: EXIT_CODES.pending,
        stdout: pending.isHeld ? [] : [Buffer.from(`${pending.id}\n`)],
        stderr,
      };
    }
    const footer = footerOf({ ...outcome, exitCode: outcome.exitCode || undefined });
    const lines = [content ? '' : contentOf(outcome).trimEnd(), outcome.stderr, footer].filter(Boolean);
    const exitCode = status === 'ok' ? EXIT_CODES.ok : EXIT_CODES.failed;
    return { exitCode, stdout, stderr: lines.map((line) => `${line}\n`).join('') };
  }

  private async outcomeOf(call: ProgramCall): Promise<Outcome> {
    const depth = (this.script.parent?.depth ?? 0) + 1;
    if (depth > DEEPEST) {
      return notRun(`Scripts that start World Interface commands may be nested ${DEEPEST} deep.`);
    }
    if (this.started >= this.allowance) {
      return notRun(
        `This script has started the ${this.allowance} World Interface commands that it may (SHELL_MAX_COMMANDS).`,
      );
    }
    if (call.argv.reduce((sum, word) => sum + word.length, call.cwd?.length ?? 0) > LONGEST_COMMAND) {
      return notRun(
        `A command has at most ${LONGEST_COMMAND} characters. Give a long text on standard input.`,
      );
    }
    this.started++;
    const catalogue = await this.runner.services.catalogues.current();
    const reading = catalogue.interpretWords(call.argv);
    if ('problem' in reading) return notRun(reading.problem);

    const { command, stdin } = await this.complete(reading.command, call, catalogue);
    return this.atOnce(async () => {
      const { spec, queue } = catalogue.find(command.inner ?? command)!;
      const lent = spec.startsCommands ? Math.ceil((this.allowance - this.started) * LENT_SHARE) : 0;
      const parent = { id: this.script.id, depth, allowance: lent, turns: this.turns(queue) };
      this.started += lent;
      const outcome = await this.runner.run(command, {
        stdin,
        piped: true,
        cwd: call.cwd,
        signal: call.signal,
        parent,
      });
      this.started -= lent - (outcome.neverRan ? 0 : Math.min(outcome.started ?? lent, lent));
      return outcome;
    });
  }

  private async complete(
    command: ParsedCommand,
    { stdin: read, signal }: ProgramCall,
    catalogue: Catalogue,
  ): Promise<{ command: CommandCall & { inner?: CommandCall }; stdin?: ContentRef }> {
    const own = command.inner ?? command;
    const { spec } = catalogue.find(own)!;
    if (!read || !lacksInput(own, spec)) return { command };
    const { contents } = this.runner.services;
    const input = await contents.put(read(), this.script.agent, signal);
    const { call, stdin } = await withInput(own, spec, input, contents);
    return { command: command.inner ? { ...command, inner: call } : call, stdin };
  }
}
