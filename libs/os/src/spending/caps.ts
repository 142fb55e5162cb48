import { formatDuration, formatTime, MINUTE_MS } from '@world/common';
import { formatSpendRate, parseSpendRate, type Spend, SPEND_UNITS } from '@world/config';
import type { CallBound } from '@world/llm';
import { amountOf, type CapState, type SpendCap, spendPattern } from '@world/store';
import { type Bill, costOf } from './cost';

export interface Cap extends SpendCap {
  /** As the operator wrote it. */
  rate: string;
}

/** A model may not be called. The message is a sentence for the agent or an operator. */
export class SpendCapError extends Error {
  override readonly name = 'SpendCapError';
}

export function capsOf(spend: Spend = {}, agentId?: string): Cap[] {
  return SPEND_UNITS.flatMap((unit) => {
    const rate = spend[unit];
    return rate
      ? { ...parseSpendRate(unit, rate)!, pattern: spendPattern(unit, agentId), unit, agentId, rate }
      : [];
  });
}

/** The longest output that fits a cap if every call under way gives its reservation back; -1 if the input does not. */
export function outputThatFits({ cap, used, reserved }: CapState<Cap>, bill: Bill, bound: CallBound): number {
  const fits = (outputTokens: number) =>
    amountOf(cap.unit, costOf(bill, { ...bound, outputTokens })) <= cap.count - used + reserved;
  // A binary search, since solving the equation could round differently from `costOf`.
  let [low, high] = [-1, bound.outputTokens];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (fits(middle)) low = middle;
    else high = middle - 1;
  }
  return low;
}

export function capReached(state: CapState<Cap>, bill: Bill, bound: CallBound): SpendCapError {
  const { cap, endsAt } = state;
  if (outputThatFits({ ...state, used: 0, reserved: 0 }, bill, bound) < bound.leastOutputTokens) {
    return new SpendCapError(`${ownerOf(cap)} has a ${nameOf(cap)}, which is too small for this call.`);
  }
  const time = formatTime(Math.ceil(endsAt / MINUTE_MS) * MINUTE_MS);
  const when = `It is free again in ${formatDuration(Math.max(endsAt - Date.now(), 1))}, at ${time}.`;
  return new SpendCapError(
    `${ownerOf(cap)} has too little of its ${nameOf(cap)} left for this call. ${when}`,
  );
}

export function requirePrice(caps: readonly Cap[], { model, price }: Bill): void {
  const cap = caps.find(({ unit }) => unit === 'usd');
  if (!cap || price) return;
  const cause = `${ownerOf(cap)} has a ${nameOf(cap)}, and the model ${model} has no price.`;
  throw new SpendCapError(`${cause} The operator must add it to WORLD_PRICES.`);
}

const ownerOf = ({ agentId }: Cap) => (agentId ? 'This agent' : 'This key');
const nameOf = ({ unit, rate }: Cap) => `spending cap of ${formatSpendRate(unit, rate)}`;
