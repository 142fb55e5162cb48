import { messageOf, sleep } from '@world/common';
import { backoffMs, MAX_RETRIES } from '../../shared/retry';
import { ask, INTERRUPTED_EXIT_CODE, printable, printEntry } from '../../shared/terminal';
import type { AIbitat, AIbitatPlugin } from '../aibitat';
import type { Route } from '../chat-log';
import { RetryError } from '../errors';

export interface CliOptions {
  /** How often in a row a `RetryError` is retried. Default: 4. */
  maxRetries?: number;
  /** Accepted, and without effect: each message is printed whole, as soon as it is there. */
  simulateStream?: boolean;
}

/** Prints the conversation, retries what may pass, and asks the person at the terminal at each interrupt. */
export function cli({ maxRetries = MAX_RETRIES }: CliOptions = {}): AIbitatPlugin {
  return {
    name: 'cli',
    setup(aibitat) {
      if (!process.listeners('SIGINT').includes(exitBetweenWrites)) {
        process.prependListener('SIGINT', exitBetweenWrites);
      }
      let retries = 0;
      aibitat
        .onMessage(({ from, to, content }) => {
          retries = 0;
          printEntry(`${from} → ${to}`, content);
        })
        .onInterrupt((route) => prompt(aibitat, route).catch(fail))
        .onError((error) => {
          if (!(error instanceof RetryError) || retries >= maxRetries) return fail(error);
          return retryAfter(backoffMs(retries++, error.retryAfterMs), aibitat, error).catch(fail);
        })
        .onTerminate(() => aibitat.stopped && fail(aibitat.stopped));
    },
  };
}

/** Unhandled, Ctrl-C could land between a message and its saving. A program's own handler has the last word. */
function exitBetweenWrites(): void {
  if (process.listenerCount('SIGINT') === 1) process.exit(INTERRUPTED_EXIT_CODE);
}

async function prompt(aibitat: AIbitat, { from, to }: Route): Promise<void> {
  const answer = await ask(`${from} → ${to} (Enter lets the model answer, "exit" ends): `);
  // With nobody there, the chat stays interrupted, so its history can be resumed.
  if (answer === undefined) return;
  await aibitat.continue(answer.toLowerCase() === 'exit' ? 'TERMINATE' : answer);
}

async function retryAfter(delayMs: number, aibitat: AIbitat, error: RetryError): Promise<void> {
  console.error(`${printable(error.message)} Retrying in ${delayMs / 1000} s.`);
  await sleep(delayMs);
  await aibitat.retry();
}

/** By now `start()` has resolved, so there is no caller left to throw to. */
function fail(error: unknown): void {
  console.error(printable(messageOf(error)));
  process.exitCode = 1;
}
