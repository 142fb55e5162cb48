import { Injectable } from '@nestjs/common';
import { messageOf } from '@world/common';
import { Settings } from '@world/config';
import type { CommandCall } from '@world/interpreter';
import { type Invocation, notRun, type Outcome, refOf, type Usage } from '@world/jobs';
import { Store } from '@world/store';
import { CatalogueService, Registry } from '../catalogue';
import { CommandService, withInput } from '../lifecycle';
import { AccountsService } from '../policy';
import { Contents, Pins, type StageOptions, type SubcommandFactory, type Subcommands } from '../worker';
import { PartRunner } from './part-runner';
import { ProgramRunner } from './program-runner';
import { type Services, SubcommandRunner } from './subcommand-runner';
import { WorkspaceFiles } from './workspace-files';

/** Gives a running command its ways to start others: files, programs, and the stages of a pipe. */
@Injectable()
export class SubcommandsService implements SubcommandFactory {
  private readonly services: Services;

  constructor(
    private readonly settings: Settings,
    private readonly registry: Registry,
    private readonly pins: Pins,
    store: Store,
    accounts: AccountsService,
    catalogues: CatalogueService,
    commands: CommandService,
    contents: Contents,
  ) {
    this.services = { store, accounts, catalogues, commands, contents };
  }

  of(parent: Invocation, signal: AbortSignal, onUsage?: (usage: Usage) => void): Subcommands {
    const runner = new SubcommandRunner(this.services, parent, signal, onUsage);
    const parts = new PartRunner(runner);
    return {
      parts,
      files: new WorkspaceFiles(parts),
      programs: new ProgramRunner(
        runner,
        parent,
        (queue) => this.turnsOf(parent, queue),
        this.settings.shell.maxCommands,
      ),
      runStage: (call, options) =>
        this.runStage(runner, parent, call, options).catch((error: unknown) => notRun(messageOf(error))),
    };
  }

  private async runStage(
    runner: SubcommandRunner,
    pipe: Invocation,
    stage: CommandCall,
    { input, ...options }: StageOptions,
  ): Promise<Outcome> {
    const { catalogues, contents } = this.services;
    const spec = (await catalogues.current()).find(stage)?.spec;
    const { call, stdin } =
      input && spec ? await withInput(stage, spec, input, contents) : { call: stage, stdin: input };
    const outcome = await runner.run(call, { ...options, stdin, parent: { id: pipe.id, depth: 0 } });
    // A program that fails has content too, which no later stage will take.
    if (outcome.status !== 'ok') contents.release(outcome.content);
    return outcome;
  }

  /** This worker's own queue is opened only for a command that is about to need it. */
  private turnsOf(script: Invocation, wanted: string): Record<string, string> | undefined {
    const { queue } = refOf(script);
    const above = script.parent?.turns;
    const holdsTurn = wanted === queue && this.registry.command(queue, script.action)?.serial;
    return holdsTurn ? { ...above, [queue]: this.pins.ownQueue(queue) } : above;
  }
}
