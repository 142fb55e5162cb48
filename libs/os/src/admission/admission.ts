import { Injectable } from '@nestjs/common';
import { Settings } from '@world/config';
import type { Outcome, OutputChunk } from '@world/jobs';
import { Store } from '@world/store';
import type { Account } from '../accounts/account';
import { type Flight, Launcher } from '../dispatch/launcher';
import type { Invocation } from '../execution/invocation';
import type { JobRecord } from '../ledger/job-record';
import { Ledger, type Slots } from '../ledger/ledger';
import type { Entry } from '../registry/catalogue';
import { Brakes } from './brakes';
import type { Payment } from './payment';
import { denial, standingOf } from './standing';

export interface Application {
  account: Account;
  invocation: Invocation;
  entry: Entry;
  /** What the key's approvals and budgets are matched against. */
  names: readonly string[];
  slots?: Slots;
  isResend?: boolean;
  onOutput?: (chunk: OutputChunk) => void;
}

export type Verdict =
  | { kind: 'denied'; outcome: Outcome }
  | { kind: 'held' }
  /** An earlier job stands for this one: the same request's, or an identical command's. */
  | { kind: 'resent' | 'identical'; record: JobRecord }
  | { kind: 'launched'; flight: Flight };

/** Decides whether a command runs, in this order: scope, repeats, pause, approval, budget. */
@Injectable()
export class Admission {
  constructor(
    private readonly settings: Settings,
    private readonly store: Store,
    private readonly brakes: Brakes,
    private readonly ledger: Ledger,
    private readonly launcher: Launcher,
  ) {}

  needsApproval({ account, entry, names }: Pick<Application, 'account' | 'entry' | 'names'>): boolean {
    return !entry.basic && account.needsApproval(names);
  }

  async admit(application: Application): Promise<Verdict> {
    const { account, invocation, entry, names, slots, isResend } = application;
    const outOfScope = this.brakes.checkScope(account, entry);
    if (outOfScope) return this.deny(invocation, outOfScope);

    const repeat =
      slots && (await this.findRepeat({ ...slots, request: isResend ? slots.request : undefined }));
    if (repeat) return repeat;

    const paused = standingOf(account, invocation);
    if (paused) return this.deny(invocation, paused);
    if (this.needsApproval(application)) return this.hold(application);

    const payment = await this.brakes.pay(account, entry, names);
    if (payment.denial) {
      return (slots && (await this.findRepeat(slots))) ?? this.deny(invocation, payment.denial);
    }
    return this.launch(application, payment);
  }

  private async launch(
    { invocation, entry, slots, onOutput }: Application,
    payment: Payment,
  ): Promise<Verdict> {
    if (invocation.claimed) {
      const opening = this.open(invocation, 'queued', slots);
      if (await opening.catch(() => true)) await payment.refund();
      const rival = await opening;
      if (rival) return rival;
    }
    return {
      kind: 'launched',
      flight: await payment.cover(this.launcher.launch(invocation, entry, onOutput)),
    };
  }

  private async hold({ account, invocation, slots }: Application): Promise<Verdict> {
    const { maxInFlight } = this.settings.jobs;
    if ((await this.store.jobs.countHeld(account.id)) >= maxInFlight) {
      return this.deny(invocation, denial(`this key already has ${maxInFlight} commands awaiting approval.`));
    }
    return (await this.open(invocation, 'held', slots)) ?? { kind: 'held' };
  }

  /** Gives nothing if the row was made, and otherwise the job that got there first. */
  private async open(
    invocation: Invocation,
    state: 'held' | 'queued',
    slots: Slots = {},
  ): Promise<Verdict | undefined> {
    for (let tries = 0; tries < 5; tries++) {
      if (await this.ledger.open(invocation, state, slots)) return undefined;
      // If there is none, it has just failed and given its slot back.
      const rival = await this.findRepeat(slots);
      if (rival) return rival;
    }
    throw new Error(`Job ${invocation.id} could not be entered in the ledger.`);
  }

  private async findRepeat({ request, content }: Slots): Promise<Verdict | undefined> {
    const resent = request && (await this.ledger.findResent(request));
    if (resent) return { kind: 'resent', record: resent };
    const identical = content && (await this.ledger.findIdentical(content));
    return identical ? { kind: 'identical', record: identical } : undefined;
  }

  private deny(invocation: Invocation, outcome: Outcome): Verdict {
    return { kind: 'denied', outcome: this.launcher.conclude(invocation, outcome) };
  }
}
