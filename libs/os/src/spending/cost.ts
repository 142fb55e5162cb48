import { formatDay } from '@world/common';
import { NANO_PER_USD, type Price } from '@world/config';
import type { Usage } from '@world/jobs';
import type { TokenCounts } from '@world/llm';
import type { Agent } from '@world/sdk';
import type { Cost, UsageTotal } from '@world/store';

/** Whose caps and usage a call counts towards. */
export interface Payer {
  accountId: string;
  agent: Agent;
}

/** Who pays, for which model, at what price. */
export interface Bill {
  payer: Payer;
  model: string;
  price?: Price;
}

export function costOf({ payer, model, price }: Bill, { inputTokens, outputTokens }: TokenCounts): Cost {
  const microUsd = price && inputTokens * price.input + outputTokens * price.output;
  return {
    day: formatDay(Date.now()),
    account_id: payer.accountId,
    account: payer.agent.account,
    agent_id: payer.agent.id,
    agent: payer.agent.name,
    model,
    input_tokens: inputTokens,
    output_tokens: outputTokens,
    nano_usd: microUsd === undefined ? null : Math.round(microUsd * 1000),
  };
}

export function toUsage({ input_tokens, output_tokens, nano_usd }: Omit<UsageTotal, 'calls'>): Usage {
  const usd = nano_usd === null ? null : nano_usd / NANO_PER_USD;
  return { inputTokens: input_tokens, outputTokens: output_tokens, usd };
}
