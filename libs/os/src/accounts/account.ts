import { parseRate, type Rate } from '@world/config';
import type { AccountRecord } from '@world/store';
import type { Entry } from '../registry/catalogue';
import { Pattern } from './pattern';

export interface Budget extends Rate {
  /** The row that counts it. */
  pattern: string;
  /** As the operator wrote it. */
  label: string;
}

/** One key, with its brakes ready to be asked. */
export class Account {
  readonly id: string;
  readonly name: string;
  readonly paused: boolean;
  private readonly allow?: Pattern[];
  private readonly approve: Pattern[];
  private readonly budgets: { selects: Pattern; budget: Budget }[];

  constructor(
    readonly record: AccountRecord,
    allPaused = false,
  ) {
    const { allow, approve = [], budgets = {} } = record.rules;
    this.id = record.id;
    this.name = record.name;
    this.paused = record.paused || allPaused;
    this.allow = allow?.map((written) => new Pattern(written));
    this.approve = approve.map((written) => new Pattern(written));
    this.budgets = Object.entries(budgets).map(([pattern, rate]) => ({
      selects: new Pattern(pattern),
      budget: { pattern, label: `${rate} for "${pattern}"`, ...parseRate(rate)! },
    }));
  }

  allows(entry: Entry): boolean {
    return entry.basic || this.allowsNames(entry.names);
  }

  allowsNames(names: readonly string[]): boolean {
    return !this.allow || this.allow.some((pattern) => pattern.matches(names));
  }

  needsApproval(names: readonly string[]): boolean {
    return this.approve.some((pattern) => pattern.matches(names));
  }

  /** `byNameOnly` leaves out `*`, so that a key that has spent it all can still read help and stop its jobs. */
  budgetsFor(names: readonly string[], { byNameOnly = false } = {}): Budget[] {
    return this.budgets
      .filter(({ selects }) => selects.matches(names) && !(byNameOnly && selects.text.startsWith('*')))
      .map(({ budget }) => budget);
  }
}
