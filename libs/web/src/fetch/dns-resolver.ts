import { FairSemaphore } from '@world/common';
import { lookup } from 'node:dns/promises';
import type { Limits } from '../limits';

/** Gives the IP addresses of a host name. */
export type Resolver = (hostname: string) => Promise<string[]>;

/** Node gives look-ups half of its thread pool, and one that has started cannot be stopped. */
const THREADS = Math.ceil((Number(process.env.UV_THREADPOOL_SIZE) || 4) / 2);
const threads = new FairSemaphore(Math.max(1, THREADS - 1), 1);

/** Asks the system's resolver. One account's slow names leave a thread for the other accounts, and for vendors. */
export function dnsResolver({ account = '', signal }: Pick<Limits, 'account' | 'signal'> = {}): Resolver {
  return async (hostname) => {
    const found = await threads.run(account, () => lookup(hostname, { all: true }), signal);
    return found.map(({ address }) => address);
  };
}
