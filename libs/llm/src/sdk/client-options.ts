import type { Endpoint } from './client';
import { createFetch } from './fetch';

/** The options that both SDKs take. */
export function clientOptions({ url, apiKey, headers, silenceMs }: Endpoint) {
  return {
    baseURL: url.origin + url.pathname,
    defaultQuery: Object.fromEntries(url.searchParams),
    // Without a key an SDK reads one from the environment, so it gets a dummy, whose header is replaced or left out.
    apiKey: apiKey || 'none',
    defaultHeaders: {
      'user-agent': 'world-interface',
      ...(!apiKey && { authorization: loginOf(url) }),
      ...headers,
    },
    maxRetries: 0,
    timeout: Math.ceil(silenceMs),
    logLevel: 'off' as const,
    fetch: createFetch(silenceMs),
  };
}

/** An SDK's constructor reads a dozen variables, and no option turns off some of them, such as its custom headers. */
export function withoutEnvironment<Client>(construct: () => Client): Client {
  const { env } = process;
  process.env = {};
  try {
    return construct();
  } finally {
    process.env = env;
  }
}

function loginOf({ username, password }: URL): string | null {
  if (!username && !password) return null;
  return `Basic ${Buffer.from(decodeURIComponent(`${username}:${password}`)).toString('base64')}`;
}
