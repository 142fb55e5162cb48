import { findKeys, type Settings } from '@world/config';
import { VendorError } from '@world/http';
import { connect } from '../connect';
import type { Os } from './embedded-gateway';
import { startPrivateOs } from './private-os';

const PROBE_TIMEOUT_MS = 10_000;

/** The gateway that `world run` would use. With none there, or for a workspace, an OS in this process. */
export async function openOs(
  settings: Settings,
  workspace: string | undefined,
  signal: AbortSignal,
): Promise<Os> {
  if (workspace !== undefined) return startPrivateOs(workspace, settings);

  const gateway = connect('agent', settings);
  try {
    await gateway.probe({ timeoutMs: PROBE_TIMEOUT_MS, signal });
  } catch (error) {
    // Only an absent gateway is replaced. One that is named in WORLD_URL, refuses, fails or is slow may have a policy
    // that a gateway in this process would not apply.
    const isAbsent = error instanceof VendorError && ['unreachable', 'malformed'].includes(error.fault);
    if (!isAbsent || settings.server.url) throw error;
    const { startOwnOs } = await import('./own-os.js');
    return startOwnOs(settings);
  }
  return { address: { url: gateway.url, key: findKeys(settings).agent! }, close: () => Promise.resolve() };
}
