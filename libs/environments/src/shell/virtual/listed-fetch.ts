import type { Settings } from '@world/config';
import { dnsResolver, HostAllowlist, pinnedLookup, redirectTarget } from '@world/web';
import { request as http, type IncomingMessage } from 'node:http';
import { request as https } from 'node:https';
import type { OutputListener } from '../sandbox';
import { readAll } from './read-all';
import type { FetchRequest, FetchResult } from './task';

const MAX_REDIRECTS = 20;
const FOR_ONE_ORIGIN = ['authorization', 'cookie', 'proxy-authorization', 'host'];

interface Caller {
  settings: Settings;
  /** Whose turn at the resolver it takes. */
  account: string;
  onOutput: OutputListener;
  signal: AbortSignal;
}

/** What `curl` does with `SHELL_ALLOW_HOSTS`. just-bash picks its exit code by the words of an error. */
export async function listedFetch(request: FetchRequest, caller: Caller): Promise<FetchResult> {
  const { timeoutMs, followRedirects = true } = request;
  const maxRedirects = Math.min(request.maxRedirects ?? MAX_REDIRECTS, MAX_REDIRECTS);
  const signal = timeoutMs
    ? AbortSignal.any([caller.signal, AbortSignal.timeout(Math.ceil(timeoutMs))])
    : caller.signal;
  const redirectChain: FetchResult['redirectChain'] = [];
  while (redirectChain.length <= maxRedirects) {
    const result = await send(request, { ...caller, signal });
    const { status, statusText, headers } = result;
    const target = followRedirects && redirectTarget(status, headers.location);
    if (!target) return { ...result, redirectChain };
    redirectChain.push({ status, statusText, headers });
    request = redirected(request, status, target);
  }
  throw new Error(`Too many redirects (max: ${maxRedirects})`);
}

async function send(request: FetchRequest, caller: Caller): Promise<FetchResult> {
  const { signal } = caller;
  const url = new URL(request.url);
  if (!/^https?:$/.test(url.protocol)) throw new Error(`Protocol ${url.protocol} is not supported`);
  const lookup = pinnedLookup(await requireAllowed(url, caller));
  const headers = { accept: '*/*', 'user-agent': 'curl', ...Object.fromEntries(request.headers) };
  // No shared agent, as a reused socket would reach an address that has not been checked.
  const options = { method: request.method, headers, lookup, agent: false, signal };
  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    const outgoing = (url.protocol === 'https:' ? https : http)(url, options, resolve);
    outgoing.on('error', (cause: NodeJS.ErrnoException) =>
      reject(new Error(`Could not reach ${url.host}: ${cause.message || cause.code}`, { cause })),
    );
    outgoing.end(request.body);
  });
  return {
    status: response.statusCode!,
    statusText: response.statusMessage ?? '',
    headers: Object.fromEntries(
      Object.entries(response.headersDistinct).map(([name, all]) => [name, all!.join(', ')]),
    ),
    body: await readAll(response, 'The response', signal),
    url: url.href,
  };
}

async function requireAllowed(url: URL, { settings, account, onOutput, signal }: Caller): Promise<string[]> {
  const { shell, web } = settings;
  const allowlist = new HostAllowlist(shell.allowHosts, web.allowHosts, dnsResolver({ account, signal }));
  try {
    return await allowlist.requireAllowed(url);
  } catch (cause) {
    signal.throwIfAborted();
    // `curl -s` would hide the reason.
    onOutput('stderr', Buffer.from(`${(cause as Error).message}\n`));
    throw new Error(`Network access denied: ${url.host}`, { cause });
  }
}

function redirected(request: FetchRequest, status: number, target: string): FetchRequest {
  const url = new URL(target, request.url);
  const headers = new Headers(request.headers);
  if (url.origin !== new URL(request.url).origin) for (const name of FOR_ONE_ORIGIN) headers.delete(name);
  const becomesGet = status === 303 ? request.method !== 'HEAD' : status < 303 && request.method === 'POST';
  if (becomesGet) for (const name of ['content-type', 'content-length']) headers.delete(name);
  return {
    ...request,
    ...(becomesGet && { method: 'GET', body: undefined }),
    url: url.href,
    headers: [...headers],
  };
}
