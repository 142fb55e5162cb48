import { Injectable, Logger } from '@nestjs/common';
import { ModuleRef } from '@nestjs/core';
import { retry, shorten, withDeadline } from '@world/common';
import { Settings } from '@world/config';
import {
  interrupted,
  type Invocation,
  type JobControls,
  notRun,
  type Outcome,
  SHUTTING_DOWN,
} from '@world/jobs';
import type { Command, Passage, Result } from '@world/sdk';
import { Store } from '@world/store';
import { Registry } from '../catalogue';
import { passagesOf } from '../screen';
import { pluginModel, SpendCapError, Spending } from '../spending';
import { Contents } from './contents';
import { failureOf } from './failure';
import { MAX_OUTPUT_CHARACTERS, OutputBuffer } from './output-buffer';
import { listOf, outcomeOf, withContent } from './outcomes';
import { Pins } from './pins';
import { saveProgress } from './progress';
import { RunContext, type RunServices, SUBCOMMANDS, type SubcommandFactory } from './run-context';

const TIMEOUT_SECONDS = { quick: 10, slow: 120 };
/** How long a command that was told to stop may take to give its own account of it. */
const GRACE_MS = 1500;
const RETRY = { tries: 3, firstWaitMs: 250, longestWaitMs: 10_000 };
const LONGEST_MESSAGE = 2000;
const DROPPED = `[Output past ${MAX_OUTPUT_CHARACTERS} characters was dropped.]`;

/** Runs a command's own code, wherever that is, and turns whatever it does into an outcome that holds no secret. */
@Injectable()
export class CommandRunner {
  private readonly logger = new Logger('Commands');
  private readonly services: RunServices;
  /** The commands that have called `countTokens` here. They cannot reserve, but can be stopped at a cap. */
  private readonly spenders = new WeakSet<Command>();

  constructor(
    private readonly settings: Settings,
    private readonly registry: Registry,
    private readonly store: Store,
    private readonly contents: Contents,
    pins: Pins,
    modules: ModuleRef,
    private readonly spending: Spending,
  ) {
    const subcommands = () => modules.get<SubcommandFactory>(SUBCOMMANDS, { strict: false });
    this.services = { contents, pins, spending, subcommands };
  }

  async run(command: Command, invocation: Invocation, controls?: JobControls): Promise<Outcome> {
    const { environment, piped } = invocation;
    if (command.needs) {
      return notRun(`${environment} ${command.name} is not set up. The operator must set ${command.needs}.`);
    }
    if (controls?.signal.aborted) return notRun(whyStopped(controls.signal));

    // Our own quick commands meet no secret, and must give an agent's text back exactly.
    const redactor =
      command.quick && !this.registry.isPlugin(environment) ? undefined : this.settings.redactor;
    const output = new OutputBuffer(
      redactor,
      controls?.emit,
      piped ? this.contents.maxCharacters : undefined,
    );
    const seconds = command.timeoutSeconds ?? TIMEOUT_SECONDS[command.quick ? 'quick' : 'slow'];
    const endsAt = Date.now() + seconds * 1000;
    let context: RunContext | undefined;
    let timeout: Error | undefined;

    const late = () => (timeout = new DOMException(`It timed out after ${seconds} s.`, 'TimeoutError'));
    const deadline = { timeoutMs: seconds * 1000, late, signal: controls?.signal, graceMs: GRACE_MS };
    const start = (scope: { readonly signal: AbortSignal }) => {
      context = new RunContext({ invocation, scope, output, controls }, this.services);
      const attempt = () => command.run(invocation.input, context!);
      const delayAfter = (error: unknown, tries: number) =>
        output.isEmpty ? retryDelay(error, tries, endsAt) : undefined;
      return command.quick || command.effect !== 'read' ? attempt() : retry(attempt, delayAfter, scope);
    };
    const soFar = () => [...output.passages, ...this.hidden(passagesOf(context?.renderProgress?.()))];
    const stopSaving = command.quick ? undefined : saveProgress(this.store, invocation, soFar);

    let outcome: Outcome;
    try {
      if (this.spenders.has(command)) await this.spending.requireRoom(invocation, pluginModel(environment));
      const finish = (returned: Result | string) => {
        const result = typeof returned === 'string' ? { output: returned } : (returned ?? {});
        return { result, ended: outcomeOf(result, output, environment) };
      };
      outcome = piped
        ? await withDeadline(deadline, async (scope) => {
            const { result, ended } = finish(await start(scope));
            return withContent(ended, result, output, {
              contents: this.contents,
              agent: invocation.agent,
              scope,
            });
          })
        : finish(await withDeadline(deadline, start)).ended;
    } catch (error) {
      const stop = controls?.signal.aborted ? whyStopped(controls.signal) : timeout?.message;
      outcome = stop ? interrupted(invocation, stop) : this.explain(error, invocation);
      const explanation = stop ? undefined : failureOf(error).output;
      outcome.output = piped
        ? this.hidden(explanation ? passagesOf(explanation) : [])
        : output.end(explanation);
    }
    stopSaving?.();
    const notices = [controls?.notice, outcome.notice && this.tidy(outcome.notice)];
    outcome.notice =
      [...notices, output.overflowed && !piped && DROPPED].filter(Boolean).join('\n') || undefined;
    outcome.stderr &&= this.settings.redactor.hide(outcome.stderr);
    outcome.hints = outcome.hints.map((hint) => this.settings.redactor.hide(String(hint)));
    const { started, meter } = context?.end() ?? {};
    if (meter?.hasReported) {
      this.spenders.add(command);
      await meter.countReported();
    }
    return Object.assign(outcome, { tokens: meter?.tokens ?? 0, usage: meter?.usage, started });
  }

  private explain(error: unknown, invocation: Invocation): Outcome {
    if (error instanceof SpendCapError) {
      return { status: 'denied', output: [], hints: [], reason: error.message.replace(/^This/, 'this') };
    }
    const { message, hints, code, uncertain, unexpected } = failureOf(error);
    const reason = this.tidy(message);
    if (unexpected) {
      const { environment, action, id } = invocation;
      this.logger.error(`${environment} ${action} (${id}): ${reason}`, (error as Error | null)?.stack);
    }
    if (uncertain && invocation.effect !== 'read') return interrupted(invocation, reason);
    return { status: 'error', output: [], hints: listOf(hints), reason, code };
  }

  private hidden(passages: Passage[]): Passage[] {
    return passages.map((passage) => ({ ...passage, text: this.settings.redactor.hide(passage.text) }));
  }

  /** Secrets are hidden first, since one that was cut would not be recognised. */
  private tidy(message: string): string {
    return shorten(this.settings.redactor.hide(String(message)), LONGEST_MESSAGE);
  }
}

const whyStopped = ({ reason }: AbortSignal) =>
  reason === SHUTTING_DOWN ? SHUTTING_DOWN.message : 'It was cancelled.';

function retryDelay(error: unknown, tries: number, endsAt: number): number | undefined {
  const { transient, retryAfterMs = 0 } = failureOf(error);
  const waitMs = Math.max(retryAfterMs, RETRY.firstWaitMs * 2 ** (tries - 1) * (1 + Math.random() / 2));
  const isWorthIt = tries < RETRY.tries && waitMs <= RETRY.longestWaitMs && Date.now() + waitMs < endsAt;
  return transient && isWorthIt ? waitMs : undefined;
}
