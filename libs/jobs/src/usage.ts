/** What model calls cost. */
export interface Usage {
  inputTokens: number;
  outputTokens: number;
  /** `null` if one of the models has no price. */
  usd: number | null;
}

export const NO_USAGE: Readonly<Usage> = { inputTokens: 0, outputTokens: 0, usd: 0 };

export function addUsage(a: Usage = NO_USAGE, b: Usage = NO_USAGE): Usage {
  return {
    inputTokens: a.inputTokens + b.inputTokens,
    outputTokens: a.outputTokens + b.outputTokens,
    // Rounded, or a long sum would show the noise of binary fractions.
    usd: a.usd === null || b.usd === null ? null : Number((a.usd + b.usd).toFixed(9)),
  };
}
