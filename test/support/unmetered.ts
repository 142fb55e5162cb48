/** What a command gets from the OS to call models, with no caps. `onTokens` gets what each call used. */
export function unmetered(onTokens = (_tokens) => {}) {
  const report = ({ inputTokens, outputTokens }) => onTokens(inputTokens + outputTokens);
  return { meter: ({ run }) => run({ report }), mayPay: async () => true };
}
