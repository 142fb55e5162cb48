import type { CommandCall } from '@world/interpreter';
import {
  type ContentRef,
  type Invocation,
  type JobControls,
  type Outcome,
  type OutputChunk,
  SHUTTING_DOWN,
  type Usage,
} from '@world/jobs';
import type { Meter, Metering } from '@world/llm';
import type { Content, Files, Message, OsContext, Output, Parts, Programs } from '@world/sdk';
import { CommandMeter, type Spending } from '../spending';
import type { Contents } from './contents';
import type { OutputBuffer } from './output-buffer';
import type { Pins } from './pins';

/** Provides a `SubcommandFactory`. It stands on `CommandService`, which stands on the runner, so it is looked up late. */
export const SUBCOMMANDS = Symbol('subcommands');

export interface StageOptions {
  /** The content of the stage before. It is released once it has been used. */
  input?: ContentRef;
  piped: boolean;
  history?: readonly Message[];
  onOutput?: (chunk: OutputChunk) => void;
}

/** The ways in which a running command starts others. */
export interface Subcommands {
  readonly files: Files;
  readonly parts: Parts;
  readonly programs: Programs & { readonly started: number };
  runStage(call: CommandCall, options: StageOptions): Promise<Outcome>;
}

export interface SubcommandFactory {
  /** `onUsage` gets what each command that it waited for cost. */
  of(parent: Invocation, signal: AbortSignal, onUsage?: (usage: Usage) => void): Subcommands;
}

export interface RunServices {
  contents: Contents;
  pins: Pins;
  spending: Spending;
  subcommands: () => SubcommandFactory;
}

interface Run {
  invocation: Invocation;
  scope: { readonly signal: AbortSignal };
  output: OutputBuffer;
  controls?: JobControls;
}

/** What one run of a command is given. Most commands use little of it, so its parts are made when they are read. */
export class RunContext implements OsContext, Metering {
  /** An own property, so that a copy has it. A getter made for each context would make each a slow object. */
  private static readonly SIGNAL: PropertyDescriptor = {
    enumerable: true,
    get(this: RunContext) {
      return this.readSignal();
    },
  };

  readonly agent;
  readonly history;
  readonly live;
  readonly piped;
  readonly cwd;
  readonly background;
  declare readonly signal: AbortSignal;
  renderProgress?: () => Output;
  // Truly private, since plugins copy and log their context.
  readonly #run: Run;
  readonly #services: RunServices;
  #started?: { subcommands: Subcommands; ended: AbortController };
  #meter?: CommandMeter;
  #hasEnded = false;

  constructor(run: Run, services: RunServices) {
    const { invocation, controls } = (this.#run = run);
    this.#services = services;
    this.agent = invocation.agent;
    this.history = invocation.history ?? [];
    this.live = controls?.emit !== undefined;
    this.piped = invocation.piped ?? false;
    this.cwd = invocation.cwd;
    this.background = invocation.background ?? false;
    Object.defineProperty(this, 'signal', RunContext.SIGNAL);
  }

  get invocation(): Invocation {
    return this.#run.invocation;
  }

  get stdin(): Content | undefined {
    const { stdin } = this.invocation;
    return stdin && this.#services.contents.open(stdin);
  }

  get subcommands(): Subcommands {
    if (!this.#started) {
      const ended = new AbortController();
      const signal = AbortSignal.any([this.signal, ended.signal]);
      const onUsage = (usage: Usage) => this.#metered().add(usage);
      this.#started = {
        ended,
        subcommands: this.#services.subcommands().of(this.invocation, signal, onUsage),
      };
    }
    return this.#started.subcommands;
  }

  get files(): Files {
    return this.subcommands.files;
  }

  get parts(): Parts {
    return this.subcommands.parts;
  }

  get approvedState(): string | undefined {
    return this.invocation.review?.state;
  }

  get programs(): Programs {
    return this.subcommands.programs;
  }

  /** Bound, so that `signal` also works through a plugin's proxy of its context. */
  private readonly readSignal = () => this.#run.scope.signal;

  readonly write = (output: Output) => this.#run.output.write(output);

  readonly countTokens = (count: number) => {
    this.#metered().report(count);
    // Code that ignores its signal may go on spending after its time limit.
    if (this.#hasEnded) void this.#metered().countReported();
  };

  readonly meter: Meter = (call) => this.#metered().pay(call);

  readonly mayPay = () => this.#services.spending.mayPay(this.invocation);

  readonly showProgress = (render: () => Output) => {
    this.renderProgress = render;
  };

  readonly endTurn = () => this.#run.controls?.endTurn?.();

  readonly pin = async (lossNotice = '') => {
    const unpin = await this.#services.pins.add(this.invocation, lossNotice);
    return () => unpin(this.#run.controls?.signal.reason === SHUTTING_DOWN);
  };

  /** Cancels the commands that it started and still waits for. Gives the number of programs that it ran, and its meter. */
  end(): { started?: number; meter?: CommandMeter } {
    this.#started?.ended.abort();
    this.#hasEnded = true;
    return { started: this.#started?.subcommands.programs.started, meter: this.#meter };
  }

  #metered(): CommandMeter {
    const { invocation } = this;
    return (this.#meter ??= new CommandMeter(this.#services.spending, invocation, invocation.environment));
  }
}
