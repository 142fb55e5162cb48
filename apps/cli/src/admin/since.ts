import { parseRate } from '@world/config';
import { InvalidArgumentError } from 'commander';

/** Reads an age (`15m`) or a date, and gives that moment in ISO form. A time with no zone is UTC, as the audit shows it. */
export function parseSince(text: string): string {
  const age = parseRate(`1/${text}`)?.periodMs;
  const zone = /:\d\d(\.\d+)?$/.test(text) && !/[+-]\d\d:\d\d$/.test(text) ? 'Z' : '';
  const date = /^\d{4}-\d\d-\d\d/.test(text) ? Date.parse(text + zone) : NaN;
  const moment = age ? Date.now() - age : date;
  if (Number.isNaN(moment)) {
    throw new InvalidArgumentError('Give an age such as 2h, or a date such as 2026-03-01.');
  }
  return new Date(moment).toISOString();
}
