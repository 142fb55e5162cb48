import type * as Api from '@world/admin-api';
import { NANO_PER_USD } from '@world/config';
import type { Usage } from '@world/jobs';
import { toUsage } from '@world/os';
import type { UsageSums, UsageTotal } from '@world/store';

export function describeUsage({ inputTokens, outputTokens, usd }: Usage): Api.Usage {
  return { input_tokens: inputTokens, output_tokens: outputTokens, usd };
}

export function describeCalls(counts: UsageTotal): Api.CallUsage {
  return { calls: counts.calls, ...describeUsage(toUsage(counts)) };
}

export function describeSums(sums: UsageSums): Api.UsageSum {
  return { ...describeCalls(sums), priced_usd: sums.priced_nano_usd / NANO_PER_USD };
}
