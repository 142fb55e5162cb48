import { GatewayClient } from '@world/client';
import { findKeys, generateKey, Settings, StartupError } from '@world/config';
import { VendorError } from '@world/http';
import { Store } from '@world/store';
import { resolve } from 'node:path';
import { isRecent } from '../workers';
import { embeddedSettings, type Os, startEmbeddedGateway } from './embedded-gateway';

/** A key that a gateway made, even if it is mistyped. Every named key has this form. */
const GENERATED_KEY = /^wi_\w{40,}$/;

/** An OS on the configured database and key, so that a gateway's policy and audit apply. */
export async function startOwnOs(settings: Settings): Promise<Os> {
  const { databaseUrl, dataDir } = settings.storage;
  const database = databaseUrl ? 'the database at DATABASE_URL' : `the database in ${resolve(dataDir)}`;
  const { agent: key, admin = generateKey('wi_admin') } = findKeys(settings);
  const own = embeddedSettings({
    WORLD_INTERFACE_KEY: key && mayBeDefault(key) ? key : generateKey(),
    WORLD_ADMIN_KEY: admin,
    // How long a shared database keeps its audit and its runs is for its gateways to say.
    ...(databaseUrl && { WORLD_AUDIT_DAYS: '36500', WORLD_RUN_DAYS: '36500' }),
    ...(await teamSettings(settings, database)),
  });
  // This OS ends with its one run, which would cut hosted runs' commands short.
  own.jobs.skippedQueues = ['agent'];

  return startEmbeddedGateway(own, async ({ url, keys }) => {
    await new GatewayClient({ url, key: key ?? keys.agent }).probe().catch((error: unknown) => {
      if (!(error instanceof VendorError && error.fault === 'auth')) throw error;
      throw new StartupError(
        `No gateway answers, and ${database} has no such key as WORLD_INTERFACE_KEY. It may have been revoked or rotated. If it belongs to a gateway, start that, or set WORLD_URL.`,
      );
    });
    console.error(
      `No gateway answers at ${settings.server.localUrl}, so this run has an OS of its own, on ${database}.`,
    );
    return key ?? keys.agent;
  });
}

/**
 * A gateway takes any `WORLD_INTERFACE_KEY` for the default key. A named key would lose its own policy that way, and
 * a revoked one would work again, so a generated key is the default only if the data folder says so.
 */
function mayBeDefault(key: string): boolean {
  if (!GENERATED_KEY.test(key)) return true;
  return key === findKeys(new Settings({ ...process.env, WORLD_INTERFACE_KEY: undefined })).agent;
}

/**
 * Where workers share the database, the OS has to be one more gateway on their Redis. Running the jobs itself, it would
 * pass their queues' limits by, and take the jobs that they are running for lost.
 */
async function teamSettings(
  { jobs, server, storage }: Settings,
  database: string,
): Promise<Record<string, string>> {
  const store = await Store.open(storage);
  try {
    const published = await store.environments.digests();
    if (published.length === 0) return {};
    if (jobs.redisUrl) {
      // A gateway tells the workers where pictures are served, and this one's port will not last.
      const publicUrl = (await store.images.gatewayUrl()) ?? server.publicUrl ?? server.localUrl;
      return { REDIS_URL: jobs.redisUrl, WORLD_PUBLIC_URL: publicUrl };
    }
    if (!published.some(isRecent) && (await store.jobs.underWay(Date.now())).length === 0) return {};
    throw new StartupError(
      `No gateway answers, and workers share ${database}. Set REDIS_URL to theirs, or WORLD_URL to their gateway.`,
    );
  } finally {
    await store.close();
  }
}
