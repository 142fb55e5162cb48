import { OpenAI } from 'openai';

/** An `openai` client that knows only this address and key, and never resends by itself. */
export function createSdk(baseURL: string, key: string | undefined, fetch?: typeof globalThis.fetch): OpenAI {
  // The constructor reads `OPENAI_*`, which are meant for a model's host. No option turns all of them off.
  const variables = Object.entries(process.env).filter(([name]) => /^OPENAI_/i.test(name));
  for (const [name] of variables) delete process.env[name];
  try {
    return new OpenAI({
      baseURL,
      // It insists on a key, even one that it is told not to send.
      apiKey: key || 'none',
      defaultHeaders: key ? undefined : { Authorization: null },
      fetch,
      maxRetries: 0,
      logLevel: 'off',
    });
  } finally {
    Object.assign(process.env, Object.fromEntries(variables));
  }
}
