import { Injectable, Logger } from '@nestjs/common';
import { Settings } from '@world/config';
import type { JobControls, Outcome } from '@world/jobs';
import type { Command, CommandContext, Result } from '@world/sdk';
import { setTimeout as sleep } from 'node:timers/promises';
import { secretsOf } from '../support/secrets';
import type { Replacements } from '../support/stream-replacer';
import { listOf } from '../support/text';
import { failureOf } from './failure';
import { interrupted, type Invocation, notRun, outcomeOf } from './invocation';
import { Leash } from './leash';
import { OutputBuffer } from './output-buffer';

const TIMEOUT_SECONDS = { quick: 10, slow: 120 };
const RETRY = { tries: 3, firstWaitMs: 250, longestWaitMs: 10_000 };

/** Runs a command's own code, wherever that is, and turns whatever it does into an outcome. */
@Injectable()
export class CommandRunner {
  private readonly logger = new Logger('Commands');
  private readonly secrets: Replacements;

  constructor(settings: Settings) {
    this.secrets = secretsOf(settings);
  }

  async run(command: Command, invocation: Invocation, controls?: JobControls): Promise<Outcome> {
    if (command.needs) {
      return notRun(
        `${invocation.environment} ${command.name} is not set up. The operator must set ${command.needs}.`,
      );
    }
    if (controls?.signal.aborted) return notRun('It was cancelled.');

    const leash = new Leash(
      command.timeoutSeconds ?? TIMEOUT_SECONDS[command.quick ? 'quick' : 'slow'],
      controls?.signal,
    );
    // A quick command meets no vendor, and must give an agent's own text back exactly.
    const output = new OutputBuffer(command.quick ? undefined : this.secrets, controls?.emit);
    let tokens = 0;
    const context: CommandContext = {
      agent: invocation.agent,
      history: invocation.history ?? [],
      get signal() {
        return leash.signal;
      },
      write: (written) => output.write(written),
      countTokens: (count) => void (tokens += Number.isFinite(count) ? Math.round(count) : 0),
    };

    try {
      const mayRetry = () => command.effect === 'read' && output.isEmpty && !leash.reason;
      const attempt = () => command.run(invocation.input, context);
      const started = command.quick ? attempt() : withRetries(attempt, mayRetry, leash);
      const returned = started instanceof Promise ? await leash.hold(started) : started;
      const result: Result = typeof returned === 'string' ? { output: returned } : (returned ?? {});
      return {
        status: result.failed ? 'error' : 'ok',
        output: output.end(result.output),
        hints: this.hintsOf(result),
        tokens,
      };
    } catch (error) {
      const failed = leash.reason ? interrupted(invocation, leash.reason) : this.explain(error, invocation);
      return {
        ...failed,
        output: output.end(failed.output, { onNewLine: true }),
        hints: this.hintsOf(failed),
        tokens,
      };
    }
  }

  private explain(error: unknown, invocation: Invocation): Outcome {
    const { message, hints, uncertain, unexpected } = failureOf(error);
    if (unexpected) {
      this.logger.error(
        `${invocation.environment} ${invocation.action} (${invocation.id}): ${message}`,
        (error as Error | null)?.stack,
      );
    }
    return uncertain && invocation.effect !== 'read'
      ? interrupted(invocation, message)
      : outcomeOf('error', `Error: ${message}`, hints);
  }

  private hintsOf({ hints }: Pick<Result, 'hints'>): string[] {
    return listOf(hints).map((hint) => this.secrets.apply(String(hint)));
  }
}

async function withRetries<T>(
  attempt: () => T | Promise<T>,
  mayRetry: () => boolean,
  leash: Leash,
): Promise<T> {
  for (let tries = 1; ; tries++) {
    try {
      return await attempt();
    } catch (error) {
      const { transient, retryAfterMs = 0 } = failureOf(error);
      const waitMs = Math.max(retryAfterMs, RETRY.firstWaitMs * 2 ** (tries - 1) * (1 + Math.random() / 2));
      const isWorthIt =
        tries < RETRY.tries && waitMs <= RETRY.longestWaitMs && Date.now() + waitMs < leash.deadline;
      if (!transient || !isWorthIt || !mayRetry()) throw error;
      await sleep(waitMs, undefined, { signal: leash.signal });
    }
  }
}
