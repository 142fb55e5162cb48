import { type Expression, expressionBuilder, sql, type SqlBool } from 'kysely';
import { containsInEitherCase } from '../contains';
import type { Dialect } from '../database';
import type { Schema } from '../schema';
import type { AuditRow } from './audit.tables';

export interface AuditFilter extends Partial<
  Record<'account' | 'agent' | 'environment' | 'action' | 'status' | 'job' | 'operator', string>
> {
  /** Commands whose rows pass as those of `action`. */
  countedAsAction?: readonly Pick<AuditRow, 'environment' | 'action'>[];
  kind?: 'all' | 'commands' | 'changes';
  /** Leaves out this operator's changes. */
  exceptChangesBy?: string;
  /** Any part of `ran`, in either case. */
  search?: string;
  /** Both ends are included. */
  since?: number;
  until?: number;
  /** Only rows with a higher id, and then the oldest first. */
  after?: number;
  /** Only rows with a lower id. */
  before?: number;
}

/** These are spelled as in the indexes, since a planner cannot match a partial index to a parameter. */
const IS_CHANGE = sql<boolean>`(operator is not null and environment = 'admin' and typed = '')`;
const IS_NAMED = sql<boolean>`agent <> ''`;
const IS_NOT_OK = sql<boolean>`status <> 'ok'`;

/** All of the filter but its range of ids. */
export function conditionOf(filter: AuditFilter, dialect: Dialect): Expression<SqlBool> {
  const { account, agent, environment, action, countedAsAction = [], status, job, operator } = filter;
  const { kind, exceptChangesBy, search, since, until } = filter;
  const eb = expressionBuilder<Schema, 'audit'>();
  const all: Expression<SqlBool>[] = [eb.and({ account, agent, environment, status, job, operator })];
  if (agent) all.push(IS_NAMED);
  if (status !== undefined && status !== 'ok') all.push(IS_NOT_OK);
  if (action !== undefined) all.push(eb.or([{ action }, ...countedAsAction].map((each) => eb.and(each))));
  if (kind === 'changes') all.push(IS_CHANGE);
  if (kind === 'commands') all.push(eb.not(IS_CHANGE));
  if (exceptChangesBy) all.push(sql`not (${IS_CHANGE} and operator = ${exceptChangesBy})`);
  if (since !== undefined) all.push(eb('at', '>=', since));
  if (until !== undefined) all.push(eb('at', '<=', until));
  if (search) all.push(containsInEitherCase('ran', search, dialect));
  return eb.and(all);
}
