import { Injectable, Logger } from '@nestjs/common';
import type { JobControls, Outcome } from '@world/jobs';
import { DatabaseUnavailableError, Store } from '@world/store';
import { AccountsService } from '../accounts/accounts.service';
import { standingOf } from '../admission/standing';
import { Ledger } from '../ledger/ledger';
import { Registry } from '../registry/registry';
import { CommandRunner } from './command-runner';
import { interrupted, type Invocation, notRun } from './invocation';

/** A gateway gives up on a job no sooner than this, so a younger one cannot have been called off. */
const FRESH_MS = 1000;
const CLOCK_SLACK_MS = 1000;

/** What a worker does with a job: claim it, run it, and keep its outcome. */
@Injectable()
export class JobHandler {
  private readonly logger = new Logger('Jobs');

  constructor(
    private readonly store: Store,
    private readonly registry: Registry,
    private readonly accounts: AccountsService,
    private readonly ledger: Ledger,
    private readonly runner: CommandRunner,
  ) {}

  async handle(invocation: Invocation, controls: JobControls): Promise<Outcome> {
    const waitedMs = Date.now() - invocation.createdAt;
    if (invocation.installationId !== this.store.installationId) {
      return notRun(
        'The worker and the gateway use different databases. Give both the same DATABASE_URL or WORLD_DATA_DIR.',
      );
    }
    const verdict = invocation.claimed
      ? await this.claim(invocation)
      : waitedMs > FRESH_MS && (await this.ifCalledOff(invocation));
    if (verdict) return verdict;

    const command = this.registry.command(invocation.environment, invocation.action);
    const outcome = command
      ? await this.runner.run(command, invocation, controls)
      : notRun(`This worker has no command ${invocation.environment} ${invocation.action}.`);

    if (invocation.claimed || Date.now() > invocation.waitUntil - CLOCK_SLACK_MS) {
      // If this fails, a gateway finds the job unfinished in the ledger and takes its outcome from the queue.
      await this.ledger
        .settle(invocation, outcome)
        .catch((error: unknown) => this.logger.warn(`Job ${invocation.id}: ${String(error)}`));
    }
    return { ...outcome, waitedMs };
  }

  /** Gives nothing if this worker is the one to run it, and otherwise the outcome that stands. */
  private async claim(invocation: Invocation): Promise<Outcome | undefined> {
    try {
      const denial = standingOf(await this.accounts.byId(invocation.accountId), invocation);
      if (denial && (await this.ledger.withdraw(invocation, denial))) return denial;
      if (await this.ledger.claim(invocation)) return undefined;

      const record = await this.ledger.find(invocation.id);
      if (record?.state === 'running' && invocation.effect === 'read') return undefined;
      if (record?.outcome) return record.outcome;
      return await this.ledger.presume(
        invocation,
        interrupted(invocation, 'Its worker stopped while running it.'),
      );
    } catch (error) {
      // Whether an earlier worker started it cannot be told now, so the gateway settles it once it can.
      if (error instanceof DatabaseUnavailableError) {
        this.logger.warn(`Job ${invocation.id} was not started: ${error.message}`);
      }
      throw error;
    }
  }

  /** A read does no harm, so it runs when the ledger cannot be asked. */
  private ifCalledOff(invocation: Invocation): Promise<Outcome | undefined> {
    return this.ledger.outcomeOf(invocation).catch(() => undefined);
  }
}
