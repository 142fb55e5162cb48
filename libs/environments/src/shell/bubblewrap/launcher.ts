import type { Workspace } from '@world/workspace';
import type { Network } from './network';
import { requireProgram, SYSTEM_PATH } from './programs';

interface Entry {
  /** The descriptor of a mount namespace, which root enters before it becomes `owner`. */
  mount?: number;
  owner: Workspace['owner'];
  network?: Network;
}

const held = (fd: number) => `/proc/${process.pid}/fd/${fd}`;

/** What to start bubblewrap through, if anything, so that it begins in namespaces that the worker holds. */
export function launcher({ mount, owner, network }: Entry): string[] {
  const options = network ? [`--net=${held(network.net)}`] : [];
  if (owner && mount !== undefined) {
    options.push(`--mount=${held(mount)}`, `--setuid=${owner.uid}`, `--setgid=${owner.gid}`);
  } else if (network) {
    // Without root's powers, a network can be entered only from the user namespace that owns it.
    options.push(`--user=${held(network.user)}`, '--preserve-credentials');
  }
  return options.length > 0 ? [requireProgram('nsenter', SYSTEM_PATH), ...options] : [];
}
