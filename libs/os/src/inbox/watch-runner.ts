import { Injectable } from '@nestjs/common';
import { shorten } from '@world/common';
import { Settings } from '@world/config';
import type { Outcome } from '@world/jobs';
import { CatalogueService } from '../catalogue';
import { CommandService } from '../lifecycle';
import type { Account } from '../policy';
import { render, textOf } from '../screen';
import { Contents } from '../worker';
import type { Watch } from './plans';
import { type Snapshot, snapshotOf } from './snapshot';
import { callsModel, checkWatchable } from './watched-command';

const LONGEST_FAILURE = 1000;

/** `refused`: trying again is of no use, unless an operator or a worker changes something. */
export type WatchResult =
  { kind: 'seen'; snapshot: Snapshot } | { kind: 'failed' | 'refused'; reason: string; outcome?: Outcome };

/** Runs a watch's command once, as its agent. */
@Injectable()
export class WatchRunner {
  constructor(
    private readonly settings: Settings,
    private readonly catalogues: CatalogueService,
    private readonly commands: CommandService,
    private readonly contents: Contents,
  ) {}

  /** Rejects in an outage, and when the signal aborts. */
  async run({ agent, call, line }: Watch, account: Account, signal: AbortSignal): Promise<WatchResult> {
    const catalogue = await this.catalogues.current();
    const command = { ...call, typed: `inbox watch ${line}` };
    // As for a pipe, a command then gives its whole content, with no frame and no summary by a model.
    const request = { account, agent, catalogue, command, piped: true };
    const objection = checkWatchable(call, account, catalogue);
    if (objection) return { kind: 'refused', reason: objection };

    const job = await this.commands.submit(request);
    const event = await job.wait(Infinity, { signal });
    if (event?.type !== 'ended') {
      await job.cancel();
      signal.throwIfAborted();
      return { kind: 'refused', reason: 'It did not end by itself.' };
    }

    const { outcome } = event;
    if (outcome.status !== 'ok' || !outcome.content || outcome.tokens) {
      this.contents.release(outcome.content);
      if (outcome.tokens) return { kind: 'refused', reason: callsModel(call), outcome };
      const isMalformed = outcome.status === 'error' && this.commands.check(request);
      return {
        kind: isMalformed ? 'refused' : 'failed',
        reason: shorten(textOf(render(outcome)), LONGEST_FAILURE),
        outcome,
      };
    }
    const snapshot = await snapshotOf(this.contents.take(outcome.content).bytes);
    // Secrets are hidden in a command's text, but not in its bytes.
    snapshot.start &&= this.settings.redactor.hide(snapshot.start);
    return { kind: 'seen', snapshot };
  }
}
