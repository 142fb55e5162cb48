import { Injectable } from '@nestjs/common';
import { Dispatcher, type Outcome } from '@world/jobs';
import type { Agent } from '@world/sdk';
import { Store } from '@world/store';
import { AccountsService } from '../accounts/accounts.service';
import { Launcher } from '../dispatch/launcher';
import { type Invocation, notRun } from '../execution/invocation';
import { type JobRecord, recordOf } from '../ledger/job-record';
import { Ledger } from '../ledger/ledger';
import { type Catalogue, isQuick } from '../registry/catalogue';
import { CatalogueService } from '../registry/catalogue.service';
import { Brakes } from './brakes';
import { denial, standingOf } from './standing';

const EXPIRY_MS = 86_400_000;
const MOST_LISTED = 1000;

export interface Approval {
  id: string;
  agent: Agent;
  /** Exactly what will run. */
  command: string;
  preview?: string;
  createdAt: number;
  expiresAt: number;
}

/** `denied` carries why an approved command may not run after all. */
export type Decision =
  { result: 'approved' | 'rejected' | 'not-held' } | { result: 'denied'; outcome: Outcome };

/** The commands that wait for an operator. */
@Injectable()
export class ApprovalsService {
  constructor(
    private readonly store: Store,
    private readonly ledger: Ledger,
    private readonly accounts: AccountsService,
    private readonly catalogues: CatalogueService,
    private readonly brakes: Brakes,
    private readonly launcher: Launcher,
    private readonly dispatcher: Dispatcher,
  ) {}

  async list(): Promise<Approval[]> {
    await this.expire();
    const catalogue = await this.catalogues.current();
    return Promise.all(
      (await this.store.jobs.held(MOST_LISTED)).map((row) => approvalOf(recordOf(row), catalogue)),
    );
  }

  async approve(id: string): Promise<Decision> {
    await this.expire();
    const record = await this.ledger.find(id);
    if (record?.state !== 'held') return { result: 'not-held' };

    const invocation = { ...record.invocation, approved: true, createdAt: Date.now() };
    const entry = (await this.catalogues.current()).find(invocation);
    await this.accounts.reload();
    const account = await this.accounts.byId(invocation.accountId);
    if (!entry) return this.deny(invocation, notRun('That command no longer exists.'));
    const objection = standingOf(account, invocation);
    if (objection) return this.deny(invocation, objection);

    // An outage leaves it held, for the operator to approve again.
    if (!isQuick(entry)) await this.dispatcher.requireReady();
    if (!(await this.store.jobs.move(id, 'held', 'queued'))) return { result: 'not-held' };
    const payment = await this.brakes.pay(account!, entry);
    if (payment.denial) return this.deny(invocation, payment.denial, 'queued');
    await payment.cover(this.launcher.launch(invocation, entry));
    return { result: 'approved' };
  }

  async reject(id: string, reason?: string): Promise<Decision> {
    const record = await this.ledger.find(id);
    if (!record) return { result: 'not-held' };
    const outcome = denial(`an operator rejected it${reason ? `: ${reason}` : '.'}`);
    return {
      result: (await this.ledger.withdraw(record.invocation, outcome, ['held'])) ? 'rejected' : 'not-held',
    };
  }

  async expire(): Promise<void> {
    const outcome = denial('it expired, since no operator approved it within a day.');
    for (let rows; (rows = await this.store.jobs.held(MOST_LISTED, Date.now() - EXPIRY_MS)).length > 0;) {
      for (const row of rows) await this.ledger.withdraw(recordOf(row).invocation, outcome, ['held']);
    }
  }

  private async deny(
    invocation: Invocation,
    outcome: Outcome,
    from: 'held' | 'queued' = 'held',
  ): Promise<Decision> {
    return (await this.ledger.withdraw(invocation, outcome, [from]))
      ? { result: 'denied', outcome }
      : { result: 'not-held' };
  }
}

async function approvalOf({ invocation, createdAt }: JobRecord, catalogue: Catalogue): Promise<Approval> {
  const { id, agent, environment, action, input, line } = invocation;
  const entry = catalogue.find(invocation);
  const preview = async () => entry?.command?.preview?.(input, agent);
  return {
    id,
    agent,
    command: entry ? catalogue.lineOf({ environment, action, ...input }) : line,
    preview: await preview().catch((error: unknown) => `No preview: ${String(error)}`),
    createdAt,
    expiresAt: createdAt + EXPIRY_MS,
  };
}
