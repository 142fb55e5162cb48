import { Injectable, Logger } from '@nestjs/common';
import { messageOf } from '@world/common';
import { type Invocation, type JobControls, notRun, type Outcome, refOf } from '@world/jobs';
import type { Command } from '@world/sdk';
import { Store } from '@world/store';
import { Registry } from '../catalogue';
import { KeyPolicy } from '../policy';
import { CommandRunner, Contents, ENDING, type OsResult } from '../worker';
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
    const { outcome, shown } = await this.run(invocation, command, controls);
    if (invocation.isReview) return outcome;
    this.contents.release(invocation.stdin);
    // If this fails, the job's owner records it.
    outcome.recorded ||= await this.ledger.record(shown, 'finish', outcome).catch((error: unknown) => {
      this.logger.warn(`Job ${invocation.id}: ${String(error)}`);
      return false;
    });
    // The ledger lets it go with an ending that it records.
    if (!outcome.recorded) this.contents.release(invocation.unredacted);
    return outcome;
  }

  /** `shown` is the invocation as the ledger and the audit may have it. */
  private async run(
    invocation: Invocation,
    command: Command,
    controls?: JobControls,
  ): Promise<{ outcome: Outcome; shown: Invocation }> {
    const { unredacted, isReview } = invocation;
    let whole = invocation;
    try {
      if (unredacted) whole = { ...invocation, ...(await this.contents.readWording(unredacted)) };
    } catch (error) {
      return { outcome: notRun(messageOf(error)), shown: invocation };
    }
    const outcome = await this.runner.run(isReview ? reviewOf(command) : command, whole, controls);
    return { outcome, shown: outcome.unredacted ? whole : invocation };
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

function reviewOf(command: Command): Command {
  const run: Command['run'] = async (input, context): Promise<OsResult> => ({
    [ENDING]: { review: await command.review?.(input, context) },
  });
  return { ...command, effect: 'read', run };
}
