import { Injectable } from '@nestjs/common';
import { formatDuration, formatTime, MINUTE_MS } from '@world/common';
import { Settings } from '@world/config';
import { denied, type Invocation, type Outcome } from '@world/jobs';
import { type Exhaustion, Store } from '@world/store';
import type { Entry } from '../catalogue';
import type { Account, Budget } from './account';
import { AccountsService } from './accounts.service';
import { StorageQuota } from './storage-quota';

/** A deletion may run at the storage limit only if its line is this short, since the line itself is stored. */
const LONGEST_DELETION = 200;

const HARD_PAUSE =
  'an operator has paused this key, paid services included. Until it is resumed, only commands that read for free will run.';

/** Stands for the key of a job that an operator has started. No key has this id. */
export const OPERATORS = 'operators';

export const revoked = () => denied('this key has been revoked.');

/** A command that a key wants run. */
export interface Candidate {
  account: Account;
  entry: Entry;
  invocation: Invocation;
}

/** A command enters the ledger as `held` or `queued`. `unrecorded` is a read that runs with no row there. */
export type Decision = { kind: 'deny'; outcome: Outcome } | { kind: 'held' | 'queued' | 'unrecorded' };

/** Decides what a key may do and spend. It starts nothing. */
@Injectable()
export class KeyPolicy {
  constructor(
    private readonly settings: Settings,
    private readonly store: Store,
    private readonly accounts: AccountsService,
    private readonly quota: StorageQuota,
  ) {}

  /**
   * Applies the rules in order: allow, pause, storage, approval, budget. `wantsRow` asks for a row in the ledger even
   * for a read. Storage is reserved for the row, and the caller gives it back with `StorageQuota.release`.
   */
  async decide({ account, entry, invocation }: Candidate, wantsRow: boolean): Promise<Decision> {
    const deny = (outcome: Outcome): Decision => ({ kind: 'deny', outcome });
    const objection = checkAccess(account, invocation);
    if (objection) return deny(objection);

    const needsRow = account.needsLedger(entry, invocation);
    const isExempt = entry.spec.freesStorage || entry.exemptFrom.includes('storage');
    const isFree = isExempt && invocation.line.length <= LONGEST_DELETION;
    const getsRow = (needsRow || wantsRow) && (isFree || (await this.quota.reserve(invocation)));
    if (!getsRow) return needsRow ? deny(this.storageFull()) : { kind: 'unrecorded' };

    if (!invocation.approved && account.needsApproval(entry, invocation)) {
      const { maxInFlight } = this.settings.jobs;
      if ((await this.store.jobs.countHeld(account.id)) < maxInFlight) return { kind: 'held' };
      return deny(denied(`this key already has ${maxInFlight} commands awaiting approval.`));
    }
    // Only `charge` is exact. Checking here too saves writing a row for a command that will be denied.
    const budgets = account.budgetsFor(entry, invocation);
    const exhausted = budgets.length > 0 && (await this.store.budgets.findExhausted(account.id, budgets));
    return exhausted ? deny(overBudget(exhausted)) : { kind: 'queued' };
  }

  /** Gives the denial for a key that is at its storage limit. It reserves nothing. */
  async checkRoom(invocation: Invocation): Promise<Outcome | undefined> {
    const hasRoom = await this.quota.reserve(invocation);
    this.quota.release(invocation);
    return hasRoom ? undefined : this.storageFull();
  }

  /** Takes one from each budget that applies, and notes that on the invocation; or takes none, and gives the denial. */
  async charge({ account, entry, invocation }: Candidate): Promise<Outcome | undefined> {
    const [budgets, at] = [account.budgetsFor(entry, invocation), Date.now()];
    if (budgets.length === 0) return undefined;
    const exhausted = await this.store.budgets.spend(account.id, budgets, at);
    if (!exhausted) invocation.charge = { patterns: budgets.map(({ pattern }) => pattern), at };
    return exhausted && overBudget(exhausted);
  }

  /** Undoes `charge`. If that fails, the command stays counted, which is the safe side. */
  async refund({ accountId, charge }: Invocation): Promise<void> {
    if (charge) await this.store.budgets.refund(accountId, charge.patterns, charge.at).catch(() => {});
  }

  /** Denies a job whose key was revoked, narrowed or paused while it waited. A denial is confirmed in the database. */
  async recheck(invocation: Invocation): Promise<Outcome | undefined> {
    const { accountId } = invocation;
    if (accountId === OPERATORS) return undefined;
    if (!checkAccess(await this.accounts.byId(accountId), invocation)) return undefined;
    return checkAccess(await this.accounts.latest(accountId), invocation);
  }

  private storageFull(): Outcome {
    const limit = `this key keeps its limit of ${this.settings.storage.limitMb} MB in storage (WORLD_STORAGE_MB).`;
    const advice = 'Reading and deleting still work. Ended jobs count too, until they are seven days old.';
    return denied(`${limit} ${advice}`, ['exo notes', 'env list']);
  }
}

/** A command without `scopeNames` is help or job control, which neither `allow` nor an ordinary pause stops. */
function checkAccess(account: Account | undefined, invocation: Invocation): Outcome | undefined {
  if (!account) return revoked();
  const { scopeNames, paid, effect, agent } = invocation;
  if (scopeNames && !account.allowsNames(scopeNames)) return outOfScope(invocation);
  if (paid && account.hardPaused) return denied(HARD_PAUSE);
  if (!scopeNames || effect === 'read' || !account.isPaused(agent.id)) return undefined;
  const paused = account.paused ? 'key' : 'agent';
  return denied(
    `an operator has paused this ${paused}. Until it is resumed, only commands that read will run.`,
  );
}

export function outOfScope({ environment, action }: Pick<Invocation, 'environment' | 'action'>): Outcome {
  return denied(`this key is not allowed to run ${environment} ${action}.`, ['help']);
}

function overBudget({ budget, freeAt }: Exhaustion<Budget>): Outcome {
  const time = formatTime(Math.ceil(freeAt / MINUTE_MS) * MINUTE_MS);
  const when =
    budget.count > 0 ? ` It is free again in ${formatDuration(freeAt - Date.now())}, at ${time}.` : '';
  return denied(`this key has used its budget of ${budget.label}.${when}`);
}
