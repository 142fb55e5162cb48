import { shorten } from '@world/common';
import { WebError } from '../web-error';
import { AddressGuard } from './address-guard';
import type { Resolver } from './dns-resolver';
import { HostList, portOf } from './host-list';

/** Lets connections go only to the hosts of `SHELL_ALLOW_HOSTS`, and to private ones only if `WEB_ALLOW_HOSTS` has them too. */
export class HostAllowlist {
  private readonly listed: HostList;
  private readonly guard: AddressGuard;

  constructor(allowHosts: readonly string[], privateHosts: readonly string[] = [], resolve?: Resolver) {
    this.listed = new HostList(allowHosts);
    this.guard = new AddressGuard(privateHosts, resolve);
  }

  /** Gives the addresses to connect to, or throws a `WebError`. A second look-up may answer otherwise. */
  async requireAllowed(url: URL): Promise<string[]> {
    // Before any look-up, since the name alone could carry data out.
    if (this.listed.has(url)) return this.guard.requireAllowed(url);
    throw new WebError(
      `Refused: ${shorten(url.hostname, 253)}:${portOf(url)} is not a listed host. ` +
        'The operator can allow it in SHELL_ALLOW_HOSTS.',
    );
  }
}
