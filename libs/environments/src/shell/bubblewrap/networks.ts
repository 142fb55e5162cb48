import { closeSync, openSync } from 'node:fs';
import { systemArguments } from './layout';
import { HostShell } from './programs';

/** Descriptors of a network namespace, and of the user namespace that owns it. */
export interface Network {
  net: number;
  user: number;
}

/**
 * Networks that several sandboxes share. Each has only a loopback device, and lasts while a command uses it.
 * A sandbox is in a user namespace of its own, so it can use such a network but not change it.
 */
export class Networks {
  private readonly shared = new Map<string, { network: Promise<Network>; users: number }>();

  constructor(private readonly bwrap: string) {}

  /** Call `leave` afterwards, even if this fails. */
  join(name: string): Promise<Network> {
    const entry = this.shared.get(name) ?? { network: this.open(), users: 0 };
    this.shared.set(name, entry);
    entry.users++;
    return entry.network;
  }

  async leave(name: string): Promise<void> {
    const entry = this.shared.get(name)!;
    if (--entry.users > 0) return;
    this.shared.delete(name);
    const network = await entry.network.catch(() => undefined);
    if (network) [network.net, network.user].forEach((fd) => closeSync(fd));
  }

  /** Bubblewrap brings the loopback device up. Descriptors then hold the namespaces, so no process has to. */
  private async open(): Promise<Network> {
    const shell = new HostShell(this.bwrap, ['--unshare-user', '--unshare-net', ...systemArguments()]);
    try {
      const pid = await shell.run('printf $$');
      return { net: openSync(`/proc/${pid}/ns/net`, 'r'), user: openSync(`/proc/${pid}/ns/user`, 'r') };
    } finally {
      await shell.close();
    }
  }
}
