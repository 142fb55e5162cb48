import { parseSpendRate, SPEND_UNITS } from '@world/config';
import { isRecord } from '@world/common';
import { Rule } from './rule.decorator';

function isSpend(value: unknown): boolean {
  if (!isRecord(value)) return false;
  return Object.entries(value).every(([name, rate]) => {
    const unit = SPEND_UNITS.find((known) => known === name);
    return unit && typeof rate === 'string' && parseSpendRate(unit, rate);
  });
}

/** An optional field of the type `Spend | null`. */
export function SpendField(): PropertyDecorator {
  return Rule(
    { tokens: '2000000/d', usd: '5/d' },
    'The most that its model calls may cost',
    'whole tokens (up to 12 digits), dollars (under a million) or both, per s, m, h, d or w',
    isSpend,
  );
}
