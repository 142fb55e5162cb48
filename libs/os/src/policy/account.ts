import { parseRate, type Rate } from '@world/config';
import type { Invocation } from '@world/jobs';
import type { AccountRecord, PauseState } from '@world/store';
import type { Entry } from '../catalogue';
import { Pattern } from './pattern';

export interface Budget extends Rate {
  /** Names the row of `budgets` that counts it. */
  pattern: string;
  /** As the operator wrote it. */
  label: string;
}

type RunOptions = Pick<Invocation, 'background'>;

/** One key and its policy, with the patterns parsed. */
export class Account {
  readonly id: string;
  readonly name: string;
  readonly paused: boolean;
  readonly hardPaused: boolean;
  private readonly allow?: Pattern[];
  private readonly approve: Pattern[];
  private readonly budgets: { selects: Pattern; budget: Budget }[];

  constructor(
    readonly record: AccountRecord,
    pauseOfAll: PauseState,
    private readonly pausedAgents: ReadonlySet<string>,
  ) {
    const { allow, approve = [], budgets = {} } = record.rules;
    this.id = record.id;
    this.name = record.name;
    this.paused = record.paused || pauseOfAll.paused;
    this.hardPaused = record.hardPaused || pauseOfAll.hardPaused;
    this.allow = allow?.map((written) => new Pattern(written));
    this.approve = approve.map((written) => new Pattern(written));
    this.budgets = Object.entries(budgets).map(([pattern, rate]) => ({
      selects: new Pattern(pattern),
      budget: { pattern, label: `${rate} for "${pattern}"`, ...parseRate(rate)! },
    }));
  }

  /** Whether the key, or any of its agents, has a spending cap. */
  get hasSpendCaps(): boolean {
    return this.record.hasCappedAgents || this.record.rules.spend !== undefined;
  }

  /** True if all keys, this key or that agent are paused. */
  isPaused(agentId: string): boolean {
    return this.paused || this.pausedAgents.has(agentId);
  }

  allows(entry: Entry): boolean {
    return entry.exemptFrom.includes('allow') || this.allowsNames(entry.names);
  }

  allowsNames(names: readonly string[]): boolean {
    return !this.allow || this.allow.some((pattern) => pattern.matches(names));
  }

  needsApproval(entry: Entry, options: RunOptions = {}): boolean {
    return (
      !entry.exemptFrom.includes('approval') &&
      this.approve.some((pattern) => pattern.matches(namesOf(entry, options)))
    );
  }

  /** Whether a command cannot do without a row in the ledger: it must run at most once, or will outlast its request. */
  needsLedger(entry: Entry, options: RunOptions): boolean {
    return entry.spec.effect !== 'read' || options.background || this.needsApproval(entry, options);
  }

  budgetsFor(entry: Entry, options: RunOptions = {}): Budget[] {
    const applies = (selects: Pattern) =>
      !entry.exemptFrom.includes(selects.text.startsWith('*') ? 'wildcard budget' : 'named budget') &&
      selects.matches(namesOf(entry, options));
    return this.budgets.filter(({ selects }) => applies(selects)).map(({ budget }) => budget);
  }

  /** Whether this agent may run that command with no pause, approval or budget. */
  isUnrestricted(entry: Entry, agentId: string): boolean {
    return (
      !this.isPaused(agentId) &&
      this.allows(entry) &&
      !this.needsApproval(entry) &&
      this.budgetsFor(entry).length === 0
    );
  }
}

function namesOf({ names }: Entry, { background }: RunOptions): readonly string[] {
  return background ? [...names, 'jobs start'] : names;
}
