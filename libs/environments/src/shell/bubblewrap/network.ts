import { closeSync, openSync } from 'node:fs';
import { HostShell } from './host-shell';
import { systemArguments } from './layout';

/** Descriptors of a network namespace, and of the user namespace that owns it. */
export interface Network {
  net: number;
  user: number;
}

/**
 * A network for several sandboxes, with only a loopback device. A sandbox is in a user namespace of its own, so it can
 * use the network but not change it. Descriptors hold the namespaces, so that no process has to.
 */
export async function openNetwork(bwrap: string): Promise<Network> {
  // Bubblewrap brings the loopback device up.
  const shell = new HostShell(bwrap, ['--unshare-user', '--unshare-net', ...systemArguments()]);
  try {
    const pid = await shell.run('printf $$');
    return { net: openSync(`/proc/${pid}/ns/net`, 'r'), user: openSync(`/proc/${pid}/ns/user`, 'r') };
  } finally {
    await shell.close();
  }
}

export function closeNetwork({ net, user }: Network): void {
  closeSync(net);
  closeSync(user);
}
