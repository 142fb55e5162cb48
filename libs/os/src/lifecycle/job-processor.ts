import { Injectable, Logger } from '@nestjs/common';
import { type Invocation, type JobControls, notRun, type Outcome, refOf } from '@world/jobs';
import type { Command } from '@world/sdk';
import { Store } from '@world/store';
import { Registry } from '../catalogue';
import { KeyPolicy } from '../policy';
import { CommandRunner, Contents } from '../worker';
import { Ledger } from './ledger';

/** Claims a job, runs it and records its outcome, on a worker or where it was submitted. */
@Injectable()
export class JobProcessor {
  private readonly logger = new Logger('Jobs');

  constructor(
    private readonly store: Store,
    private readonly registry: Registry,
    private readonly policy: KeyPolicy,
    private readonly ledger: Ledger,
    private readonly runner: CommandRunner,
    private readonly contents: Contents,
  ) {}

  /** For a job from a queue, which may have waited there, and may have been given to another worker before. */
  handle({ payload: invocation }: { payload: Invocation }, controls: JobControls): Promise<Outcome> {
    const { environment, action, accountId, createdAt } = invocation;
    const waitedMs = Date.now() - createdAt;
    return this.store.onBehalfOf(accountId, async () => {
      const command = this.registry.command(refOf(invocation).queue, action);
      if (!command) return notRun(`This worker has no command ${environment} ${action}.`);
      const outcome =
        (await this.findObjection(invocation)) ?? (await this.process(invocation, command, controls));
      outcome.waitedMs = waitedMs;
      return outcome;
    });
  }

  /** Rejects only if the claim cannot be made, and then the command has not run here. */
  async process(invocation: Invocation, command: Command, controls?: JobControls): Promise<Outcome> {
    const standing = await this.ledger.claim(invocation);
    if (standing) return { ...standing, recorded: true };
    const outcome = await this.runner.run(command, invocation, controls);
    this.contents.release(invocation.stdin);
    // If this fails, the job's owner records it.
    outcome.recorded ||= await this.ledger.record(invocation, 'finish', outcome).catch((error: unknown) => {
      this.logger.warn(`Job ${invocation.id}: ${String(error)}`);
      return false;
    });
    return outcome;
  }

  private async findObjection(invocation: Invocation): Promise<Outcome | undefined> {
    if (invocation.installationId !== this.store.installationId) {
      return notRun(
        'The worker and the gateway use different databases. Give both the same DATABASE_URL or WORLD_DATA_DIR.',
      );
    }
    const rechecking = this.policy.recheck(invocation);
    // A read was allowed when it was submitted, and need not fail with the database.
    return invocation.effect === 'read' ? rechecking.catch(() => undefined) : rechecking;
  }
}
