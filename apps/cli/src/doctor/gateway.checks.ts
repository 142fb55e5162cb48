import { findKeys, type Keys, type Settings } from '@world/config';
import { failing, type Finding, off, ok } from '@world/doctor';
import { VendorError } from '@world/http';
import { connect, KEY_SETTINGS } from '../connect';

const GUARDED_ROUTES = { agent: '/v1/models', admin: '/admin/keys' };

const isUnanswered = (error: unknown) => error instanceof VendorError && error.status === undefined;

export async function checkGateway(settings: Settings, signal: AbortSignal): Promise<Finding> {
  const gateway = connect('agent', settings);
  try {
    await gateway.request('get', '/readyz', { signal });
    return ok(`Ready at ${gateway.url}.`);
  } catch (error) {
    if (error instanceof VendorError && error.status === 503) {
      return failing(`Running but not ready. ${gateway.url}/readyz says why.`);
    }
    return isUnanswered(error) && !settings.server.url ? off((error as Error).message) : failing(error);
  }
}

export async function checkKey(settings: Settings, role: keyof Keys, signal: AbortSignal): Promise<Finding> {
  const setting = KEY_SETTINGS[role];
  const key = findKeys(settings)[role];
  const isSet = settings.secrets.has(setting);
  if (!key) {
    return off(
      settings.jobs.redisUrl ? `Gateways need ${setting}; workers do not.` : 'Made at the first start.',
    );
  }
  const source = isSet ? `From ${setting}` : `Kept in ${settings.storage.dataDir}`;
  try {
    await connect(role, settings).request('get', GUARDED_ROUTES[role], { signal });
    return ok(`${source}; the gateway takes it.`);
  } catch (error) {
    const isRefused = error instanceof VendorError && error.fault === 'auth';
    return isRefused ? failing(error) : ok(`${source}; no gateway to try it on.`);
  }
}
