import { shorten } from '@world/common';
import { isIP } from 'node:net';
import { WebError } from '../web-error';
import { dnsResolver } from './dns-resolver';
import { HostList } from './host-list';
import { isPublicAddress } from './public-address';
import { withoutBrackets } from './web-url';

/** Keeps requests on the public internet, but for the hosts that the operator lists. */
export class AddressGuard {
  private readonly allowed: HostList;

  constructor(
    allowHosts: readonly string[] = [],
    private readonly resolve = dnsResolver(),
  ) {
    this.allowed = new HostList(allowHosts);
  }

  /** Gives the addresses of the URL's host. Connect to these: a second look-up may answer otherwise. */
  async requireAllowed(url: URL): Promise<string[]> {
    const addresses = await this.addressesOf(url);
    for (const address of addresses) this.requireAllowedAt(url, address);
    return addresses;
  }

  /** For a URL whose IP address is already known. */
  requireAllowedAt(url: URL, address: string): void {
    if (this.allowed.has(url) || isPublicAddress(address)) return;
    throw new WebError(
      `Refused: ${url.host} is a private or reserved address, not a public one. ` +
        'The operator can allow it in WEB_ALLOW_HOSTS.',
    );
  }

  private async addressesOf(url: URL): Promise<string[]> {
    const host = withoutBrackets(url.hostname);
    if (isIP(host)) return [host];
    return this.resolve(host).catch(() => {
      throw new WebError(`The host ${shorten(host, 253)} was not found. Check its spelling.`);
    });
  }
}
