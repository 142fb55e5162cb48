import { signInLink } from '@world/admin-api';
import type { Settings } from '@world/config';
import type { RunningGateway } from '../../../gateway/src/bootstrap';

/**
 * Shows a key only if it was generated: one from the settings may belong in no log. A sign-in link is as good as the
 * admin key for some minutes, so it is shown only beside that key, or on a terminal.
 */
export async function greeting(
  gateway: RunningGateway,
  settings: Settings,
  isTerminal: boolean,
): Promise<string> {
  const { url, keys } = gateway;
  const { server, jobs, storage } = settings;
  const listening = `World Interface is listening on ${url}`;
  const showsAdminKey = !jobs.redisUrl && !server.adminKey;
  const [address, advice] =
    isTerminal || showsAdminKey
      ? await withCode(gateway, server.linkUrl)
      : [`${server.linkUrl}/console/`, '"world console" prints a link that signs you in.'];
  if (jobs.redisUrl) {
    return `${listening}\nWorkers run its jobs: world worker\nConsole: ${address}\n${advice}`;
  }

  const key = server.agentKey ? '$WORLD_INTERFACE_KEY' : keys.agent;
  const body = JSON.stringify({ messages: [{ role: 'user', content: 'help' }] });
  return `${listening}

  Console    ${address}
             ${advice}
  Base URL   ${url}/v1
  Agent key  ${server.agentKey ? 'as in WORLD_INTERFACE_KEY' : keys.agent}
  Admin key  ${showsAdminKey ? keys.admin : 'as in WORLD_ADMIN_KEY'}
  Data       ${storage.dataDir}

Try it from another terminal:

  curl ${url}/v1/chat/completions -H "Authorization: Bearer ${key}" -d '${body}'
`;
}

async function withCode(gateway: RunningGateway, url: string): Promise<[address: string, advice: string]> {
  const { code, expires_in_seconds } = await gateway.createSignInCode();
  return [
    signInLink(url, code),
    `It signs you in once, within ${expires_in_seconds / 60} minutes. "world console" prints another.`,
  ];
}
