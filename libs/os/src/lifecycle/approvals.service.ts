import { Injectable } from '@nestjs/common';
import { Settings } from '@world/config';
import { denied, Dispatcher, notRun, type Outcome } from '@world/jobs';
import type { Agent } from '@world/sdk';
import { Store } from '@world/store';
import { type Catalogue, CatalogueService, isQuick } from '../catalogue';
import { AccountsService, revoked } from '../policy';
import { Contents } from '../worker';
import { CommandService } from './command.service';
import { type JobRecord, recordOf } from './job-record';
import { Ledger } from './ledger';
import { describeInput } from './piped-input';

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
export type ApprovalResult =
  { result: 'approved' | 'rejected' | 'not-held' } | { result: 'denied'; outcome: Outcome };

/** The commands that wait for an operator. */
@Injectable()
export class ApprovalsService {
  constructor(
    private readonly settings: Settings,
    private readonly store: Store,
    private readonly ledger: Ledger,
    private readonly accounts: AccountsService,
    private readonly catalogues: CatalogueService,
    private readonly commands: CommandService,
    private readonly dispatcher: Dispatcher,
    private readonly contents: Contents,
  ) {}

  async list(): Promise<Approval[]> {
    await this.expire();
    const catalogue = await this.catalogues.current();
    const rows = await this.store.jobs.held(MOST_LISTED);
    return Promise.all(rows.map((row) => this.approvalOf(recordOf(row), catalogue)));
  }

  async approve(id: string): Promise<ApprovalResult> {
    await this.expire();
    const record = await this.ledger.find(id);
    if (record?.state !== 'held') return { result: 'not-held' };

    const entry = (await this.catalogues.current()).find(record.invocation);
    const account = await this.accounts.latest(record.invocation.accountId);
    if (!entry || !account) {
      const outcome = entry ? revoked() : notRun('That command no longer exists.');
      return (await this.refuse(record, outcome)) ? { result: 'denied', outcome } : { result: 'not-held' };
    }
    // An outage leaves it held, for the operator to approve again.
    if (!isQuick(entry)) await this.dispatcher.requireReady();
    const job = await this.commands.approve({ account, entry, invocation: record.invocation });
    if (!job) return { result: 'not-held' };
    const event = await job.wait(0);
    return event?.type === 'ended' && event.outcome.status === 'denied'
      ? { result: 'denied', outcome: event.outcome }
      : { result: 'approved' };
  }

  async reject(id: string, reason?: string): Promise<ApprovalResult> {
    const record = await this.ledger.find(id);
    const outcome = denied(`an operator rejected it${reason ? `: ${reason}` : '.'}`);
    return { result: record && (await this.refuse(record, outcome)) ? 'rejected' : 'not-held' };
  }

  async expire(): Promise<void> {
    const outcome = denied('it expired, since no operator approved it within a day.');
    for (let rows; (rows = await this.store.jobs.held(MOST_LISTED, Date.now() - EXPIRY_MS)).length > 0;) {
      for (const row of rows) await this.refuse(recordOf(row), outcome);
    }
  }

  private refuse({ invocation }: JobRecord, outcome: Outcome): Promise<boolean> {
    return this.ledger.record(invocation, 'reject', outcome);
  }

  private async approvalOf({ invocation, createdAt }: JobRecord, catalogue: Catalogue): Promise<Approval> {
    const { id, agent, environment, action, input, line, stdin, review } = invocation;
    const entry = catalogue.find(invocation);
    const describe = async () =>
      stdin ? describeInput(stdin, this.contents) : entry?.command?.preview?.(input, agent);
    const preview =
      review?.preview ?? (await describe().catch((error: unknown) => `No preview: ${String(error)}`));
    return {
      id,
      agent,
      command: entry && !invocation.stages ? catalogue.lineOf({ environment, action, ...input }) : line,
      preview: preview && this.settings.redactor.hide(String(preview)),
      createdAt,
      expiresAt: createdAt + EXPIRY_MS,
    };
  }
}
