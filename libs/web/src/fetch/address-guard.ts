import { shorten } from '@world/common';
import { isIP } from 'node:net';
import { WebError } from '../web-error';
import { dnsResolver } from './dns-resolver';
import { isPublicAddress } from './public-address';

const hostOf = (url: URL) => url.hostname.replace(/\.$/, '');
const portOf = (url: URL) => url.port || (url.protocol === 'https:' ? '443' : '80');

/** Spells an allowed `host` or `host:port` as a parsed URL would. */
function canonical(entry: string): string {
  const authority = isIP(entry) === 6 ? `[${entry}]` : entry;
  if (!URL.canParse(`http://${authority}`)) return entry;
  const url = new URL(`http://${authority}`);
  return /:\d+$/.test(authority) ? `${hostOf(url)}:${portOf(url)}` : hostOf(url);
}

/** Keeps requests on the public internet, but for the hosts that the operator lists. */
export class AddressGuard {
  private readonly allowed: ReadonlySet<string>;

  constructor(
    allowHosts: readonly string[] = [],
    private readonly resolve = dnsResolver(),
  ) {
    this.allowed = new Set(allowHosts.map(canonical));
  }

  /** Gives the addresses of the URL's host. Connect to these: a second look-up may answer otherwise. */
  async requireAllowed(url: URL): Promise<string[]> {
    const addresses = await this.addressesOf(url);
    for (const address of addresses) this.requireAllowedAt(url, address);
    return addresses;
  }

  /** For a URL whose IP address is already known. */
  requireAllowedAt(url: URL, address: string): void {
    const isListed = this.allowed.has(hostOf(url)) || this.allowed.has(`${hostOf(url)}:${portOf(url)}`);
    if (isListed || isPublicAddress(address)) return;
    throw new WebError(
      `Refused: ${url.host} is a private or reserved address, not a public one. ` +
        'The operator can allow it in WEB_ALLOW_HOSTS.',
    );
  }

  private async addressesOf(url: URL): Promise<string[]> {
    const host = url.hostname.replace(/^\[|\]$/g, '');
    if (isIP(host)) return [host];
    return this.resolve(host).catch(() => {
      throw new WebError(`The host ${shorten(host, 253)} was not found. Check its spelling.`);
    });
  }
}
