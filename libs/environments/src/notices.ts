import type { Result } from '@world/sdk';

/** Puts these lines before the result's own notice. Empty ones are left out. */
export function withNotices(result: Result, lines: readonly (string | false | undefined)[]): Result {
  return { ...result, notice: [...lines, result.notice].filter(Boolean).join('\n') || undefined };
}
