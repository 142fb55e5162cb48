import type { CommandCall } from '@world/interpreter';
import {
  type ContentRef,
  type Invocation,
  type JobControls,
  type Outcome,
  type OutputChunk,
  SHUTTING_DOWN,
} from '@world/jobs';
import type { Content, Files, Message, OsContext, Output, Programs } from '@world/sdk';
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
  readonly programs: Programs & { readonly started: number };
  runStage(call: CommandCall, options: StageOptions): Promise<Outcome>;
}

export interface SubcommandFactory {
  of(parent: Invocation, signal: AbortSignal): Subcommands;
}

export interface RunServices {
  contents: Contents;
  pins: Pins;
  subcommands: () => SubcommandFactory;
}

interface Run {
  invocation: Invocation;
  scope: { readonly signal: AbortSignal };
  output: OutputBuffer;
  controls?: JobControls;
}

/** What one run of a command is given. Most commands use little of it, so its parts are made when they are read. */
export class RunContext implements OsContext {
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
  tokens = 0;
  renderProgress?: () => Output;
  // Truly private, since plugins copy and log their context.
  readonly #run: Run;
  readonly #services: RunServices;
  #started?: { subcommands: Subcommands; ended: AbortController };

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
      this.#started = { ended, subcommands: this.#services.subcommands().of(this.invocation, signal) };
    }
    return this.#started.subcommands;
  }

  get files(): Files {
    return this.subcommands.files;
  }

  get programs(): Programs {
    return this.subcommands.programs;
  }

  /** Bound, so that `signal` also works through a plugin's proxy of its context. */
  private readonly readSignal = () => this.#run.scope.signal;

  readonly write = (output: Output) => this.#run.output.write(output);

  readonly countTokens = (count: number) => {
    this.tokens += Number.isFinite(count) ? Math.round(count) : 0;
  };

  readonly showProgress = (render: () => Output) => {
    this.renderProgress = render;
  };

  readonly endTurn = () => this.#run.controls?.endTurn?.();

  readonly pin = async (lossNotice: string) => {
    const unpin = await this.#services.pins.add(this.invocation, lossNotice);
    return () => unpin(this.#run.controls?.signal.reason === SHUTTING_DOWN);
  };

  /** Cancels the commands that it started and still waits for. Gives the number of programs that it ran. */
  end(): number | undefined {
    this.#started?.ended.abort();
    return this.#started?.subcommands.programs.started;
  }
}
