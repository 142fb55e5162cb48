import type { Settings } from '@world/config';
import { dnsResolver, EgressProxy, HostAllowlist } from '@world/web';
import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import type { OutputListener } from '../sandbox';
import { CHANNEL, type Channel } from './channel';
import { shellQuote } from './programs';
import { RELAY } from './relay';

const SOCKET = 'proxy';
const MAX_CONNECTIONS = 128;
const IDLE_MS = 300_000;
const MAX_NOTICES = 20;
const OWN_HOSTS = 'localhost,127.0.0.1,::1,0.0.0.0,sandbox';
const LOOPBACK = /^(localhost\.?|127\.0\.0\.1|\[?::1\]?)(:\d+)?$/i;
const NO_RELAY =
  'The hosts in SHELL_ALLOW_HOSTS are out of reach: the relay, which needs perl, did not start.';

export function usesProxy({ shell }: Settings): boolean {
  return shell.network === 'off' && shell.allowHosts.length > 0;
}

/** The worker's end of one sandbox's way out. Clients hide what a proxy says, so refusals also go to stderr. */
export async function openProxy(
  { shell, web }: Settings,
  { channel, account, onOutput }: { channel: Channel; account: string; onOutput: OutputListener },
): Promise<EgressProxy> {
  const told = new Set<string>();
  const proxy = new EgressProxy({
    guard: (signal) => new HostAllowlist(shell.allowHosts, web.allowHosts, dnsResolver({ account, signal })),
    maxConnections: MAX_CONNECTIONS,
    idleMs: IDLE_MS,
    onRefusal(message) {
      if (told.has(message) || told.size > MAX_NOTICES) return;
      told.add(message);
      const notice = told.size > MAX_NOTICES ? 'More hosts were refused, which are not named here.' : message;
      onOutput('stderr', Buffer.from(`${notice}\n`));
    },
  });
  const path = join(channel.path, SOCKET);
  await proxy.listen(path);
  chmodSync(path, 0o666);
  return proxy;
}

/** The sandbox's end, as lines for its supervisor. */
export function relayScript({ shell }: Settings): string {
  // Loopback is the sandbox's own, unless the operator lists the worker's. Then the relay tells the two apart.
  const direct = shell.allowHosts.some((entry) => LOOPBACK.test(entry)) ? '0.0.0.0,sandbox' : OWN_HOSTS;
  return `
if read -r port < <(exec perl -e ${shellQuote(RELAY)} ${CHANNEL}/${SOCKET} </dev/null); then
  ours+=" $!"
  export {http_proxy,https_proxy,HTTP_PROXY,HTTPS_PROXY}=http://127.0.0.1:$port {no_proxy,NO_PROXY}=${direct}
else
  echo ${shellQuote(NO_RELAY)} >&2
fi`;
}
