import { Injectable } from '@nestjs/common';
import type { Outcome } from '@world/jobs';
import { Store } from '@world/store';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Application, Verdict } from '../admission/admission';
import { HelpPages } from '../commands/help/help-pages';
import { type Flight, Launcher } from '../dispatch/launcher';
import { type Invocation, interrupted } from '../execution/invocation';
import type { JobRecord } from '../ledger/job-record';
import { Ledger } from '../ledger/ledger';
import { isQuick } from '../registry/catalogue';
import type { OutputRelay } from '../screen/output-relay';
import { pageLine, paginate } from '../screen/pages';
import { passagesOf } from '../support/text';
import type { Turn } from './turn';
import type { CommandStatus } from './turn-request';
import { whileWaiting } from './waiting';

export interface Step {
  status: CommandStatus;
  hints: readonly string[];
  job?: string;
}

export interface Showing {
  turn: Turn;
  application: Application;
  relay: OutputRelay;
  /** It was sent with `jobs start`. */
  inBackground: boolean;
}

const LOOK_AGAIN_MS = { first: 20, longest: 400 };

/** Waits for what admission set going, for as long as the request may, and puts the result on the screen. */
@Injectable()
export class VerdictPresenter {
  constructor(
    private readonly store: Store,
    private readonly ledger: Ledger,
    private readonly launcher: Launcher,
  ) {}

  present(verdict: Verdict, showing: Showing): Step | Promise<Step> {
    const { invocation } = showing.application;
    switch (verdict.kind) {
      case 'denied':
        return this.showOutcome(invocation, verdict.outcome, showing);
      case 'held':
        return this.showPending(invocation, true, showing);
      case 'launched':
        return this.follow(verdict.flight, showing);
      default:
        return this.join(verdict.record, verdict.kind === 'identical', showing);
    }
  }

  private async follow(flight: Flight, showing: Showing): Promise<Step> {
    const { invocation, entry } = showing.application;
    const { client, waitUntil } = showing.turn.scene;
    if (showing.inBackground) return this.showPending(invocation, false, showing);

    const outcome = await (isQuick(entry) ? flight.outcome : whileWaiting(flight.outcome, client, waitUntil));
    if (outcome) return this.showOutcome(invocation, withHelpFallback(outcome, showing), showing);

    const goesOn = (invocation.claimed || !client.gone) && (await succeeds(flight.persist()));
    if (goesOn) return this.showPending(invocation, false, showing);
    this.launcher.cancel(invocation);
    return this.showOutcome(
      invocation,
      interrupted(invocation, 'It outlasted the wait, and could not be kept as a job.'),
      showing,
    );
  }

  /** The first job's replies go to the gateway that began it, so this one watches the ledger. */
  private async join(first: JobRecord, isIdentical: boolean, showing: Showing): Promise<Step> {
    const { client, waitUntil } = showing.turn.scene;
    const { invocation } = first;
    let record = first;
    const keepsWaiting = () =>
      !record.outcome &&
      record.state !== 'held' &&
      !showing.inBackground &&
      !client.gone &&
      Date.now() < waitUntil;
    for (
      let pauseMs = LOOK_AGAIN_MS.first;
      keepsWaiting();
      pauseMs = Math.min(pauseMs * 2, LOOK_AGAIN_MS.longest)
    ) {
      await sleep(pauseMs);
      record = (await this.ledger.find(invocation.id).catch(() => undefined)) ?? record;
    }
    if (!record.outcome) return this.showPending(invocation, record.state === 'held', showing);

    if (isIdentical) {
      showing.turn.say(
        'You sent exactly this within the last 24 hours, so it was not repeated. The first outcome:',
      );
      showing.turn.screen.newBlock();
    }
    return this.showOutcome(invocation, record.outcome, showing);
  }

  private async showOutcome(
    invocation: Invocation,
    outcome: Outcome,
    { turn, relay }: Showing,
  ): Promise<Step> {
    // `jobs show` gives one page of a job under a title, which must not be paged again.
    const pages = invocation.environment === 'jobs' ? [outcome.output] : paginate(outcome.output);
    relay.finish(pages[0]!);
    if (pages.length === 1) return { status: outcome.status, hints: outcome.hints };

    const readOn = pageLine(invocation.id, 2);
    const isKept = await succeeds(this.ledger.keep(invocation, outcome));
    turn.say(`[Page 1 of ${pages.length}. ${isKept ? `Read on: ${readOn}` : 'The rest could not be kept.'}]`);
    return { status: outcome.status, hints: isKept ? [readOn] : [] };
  }

  private async showPending({ id }: Invocation, isHeld: boolean, { turn, relay }: Showing): Promise<Step> {
    relay.abandon();
    const isOwed = await succeeds(this.store.notices.owe(id));
    const told = isOwed && turn.tellsOfJobs ? ' A later screen will tell you when it has ended.' : '';
    turn.say(
      `Pending: job ${id} ${isHeld ? "awaits an operator's approval" : 'goes on in the background'}.${told}`,
    );
    return { status: 'pending', job: id, hints: [`jobs show ${id}`] };
  }
}

function succeeds(work: Promise<void>): Promise<boolean> {
  return work.then(
    () => true,
    () => false,
  );
}

/** An environment's own `help` gives way to the generated one when it fails, or would show what the key may not run. */
function withHelpFallback(outcome: Outcome, { turn, application: { entry } }: Showing): Outcome {
  if (entry.spec.name !== 'help' || isQuick(entry)) return outcome;
  const { catalogue } = turn.scene;
  if (
    outcome.status === 'ok' &&
    catalogue.entriesOf(entry.environment).every((own) => turn.account.allows(own))
  ) {
    return outcome;
  }
  const environment = catalogue.environments.find(({ name }) => name === entry.environment)!;
  const { output, failed } = new HelpPages(catalogue, turn.account).environment(environment);
  return { status: failed ? 'error' : 'ok', output: passagesOf(output), hints: [] };
}
