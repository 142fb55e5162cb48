import { Injectable } from '@nestjs/common';
import { messageOf } from '@world/common';
import { Settings } from '@world/config';
import { denied, Dispatcher, notRun, type Outcome } from '@world/jobs';
import type { Picture } from '@world/sdk';
import { Store } from '@world/store';
import { CatalogueService, isQuick } from '../catalogue';
import { AccountsService, revoked } from '../policy';
import { Contents } from '../worker';
import { type Approval, APPROVAL_EXPIRY_MS, approvalOf, pictureOf } from './approval';
import { CommandService } from './command.service';
import { decidedBy } from './decided-by';
import { type JobRecord, recordOf } from './job-record';
import { Ledger } from './ledger';

const EXPIRED_AT_ONCE = 1000;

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

  /** Oldest first. */
  async list({ after, limit }: { after?: string; limit: number }): Promise<Approval[]> {
    await this.expire();
    const catalogue = await this.catalogues.current();
    const rows = await this.store.jobs.held(limit, { after });
    return Promise.all(
      rows.map((row) => approvalOf(recordOf(row), catalogue, this.contents, this.settings.redactor)),
    );
  }

  /** Nothing unless it is held. If its picture cannot be shown, its preview says so. */
  async find(id: string): Promise<(Approval & { picture?: Picture }) | undefined> {
    const record = await this.findHeld(id);
    if (!record) return undefined;
    const { redactor } = this.settings;
    const catalogue = await this.catalogues.current();
    const approval = await approvalOf(record, catalogue, this.contents, redactor);
    try {
      return { ...approval, picture: await pictureOf(record, catalogue) };
    } catch (error) {
      const problem = redactor.hide(`Its picture cannot be shown: ${messageOf(error)}`);
      return { ...approval, preview: approval.preview ? `${approval.preview}\n${problem}` : problem };
    }
  }

  async approve(id: string, operator?: string): Promise<ApprovalResult> {
    const record = await this.findHeld(id);
    if (!record) return { result: 'not-held' };

    const entry = (await this.catalogues.current()).find(record.invocation);
    const account = await this.accounts.latest(record.invocation.accountId);
    if (!entry || !account) {
      const outcome = entry ? revoked() : notRun('That command no longer exists.');
      return (await this.refuse(record, outcome, operator))
        ? { result: 'denied', outcome }
        : { result: 'not-held' };
    }
    // An outage leaves it held, for the operator to approve again.
    if (!isQuick(entry)) await this.dispatcher.requireReady();
    const job = await this.commands.approve({ account, entry, invocation: record.invocation }, operator);
    if (!job) return { result: 'not-held' };
    const event = await job.wait(0);
    return event?.type === 'ended' && event.outcome.status === 'denied'
      ? { result: 'denied', outcome: event.outcome }
      : { result: 'approved' };
  }

  async reject(id: string, reason?: string, operator?: string): Promise<ApprovalResult> {
    const record = await this.ledger.find(id);
    const outcome = denied(`an operator rejected it${reason ? `: ${reason}` : '.'}`);
    return { result: record && (await this.refuse(record, outcome, operator)) ? 'rejected' : 'not-held' };
  }

  async expire(): Promise<void> {
    const outcome = denied('it expired, since no operator approved it within a day.');
    const createdBefore = Date.now() - APPROVAL_EXPIRY_MS;
    for (let rows; (rows = await this.store.jobs.held(EXPIRED_AT_ONCE, { createdBefore })).length > 0;) {
      for (const row of rows) await this.refuse(recordOf(row), outcome);
    }
  }

  private async findHeld(id: string): Promise<JobRecord | undefined> {
    await this.expire();
    const record = await this.ledger.find(id);
    return record?.state === 'held' ? record : undefined;
  }

  private refuse(record: JobRecord, outcome: Outcome, operator?: string): Promise<boolean> {
    const { invocation, alongside } = decidedBy(operator, record.invocation);
    return this.ledger.record(invocation, 'reject', outcome, alongside);
  }
}
