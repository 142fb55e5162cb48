import { Agent, fetch, type RequestInit } from 'undici';

const dispatcher = new Agent({ headersTimeout: 0 });

/** Node's own `fetch` gives up on a reply that has not begun after 300 s, whatever timeout the SDK has. */
export const patientFetch = ((url: string, init: RequestInit) =>
  fetch(url, { ...init, dispatcher })) as unknown as typeof globalThis.fetch;
