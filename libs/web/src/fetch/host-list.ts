import { isIP } from 'node:net';

const hostOf = (url: URL) => url.hostname.replace(/\.$/, '');
export const portOf = (url: URL) => Number(url.port) || (url.protocol === 'https:' ? 443 : 80);

interface Entry {
  host: string;
  port?: number;
}

/** Spells an entry as a parsed URL would. One that no URL can have is left out. */
function parse(entry: string): Entry[] {
  const authority = isIP(entry) === 6 ? `[${entry}]` : entry;
  if (!URL.canParse(`http://${authority}`)) return [];
  const url = new URL(`http://${authority}`);
  return [{ host: hostOf(url), port: /:\d+$/.test(authority) ? portOf(url) : undefined }];
}

/** An operator's list of `host` (any port), `host:port` and `*.domain` (its subdomains, but not itself). */
export class HostList {
  private readonly entries: Entry[];

  constructor(entries: readonly string[]) {
    this.entries = entries.flatMap(parse);
  }

  has(url: URL): boolean {
    const name = hostOf(url);
    return this.entries.some(
      ({ host, port = portOf(url) }) =>
        port === portOf(url) && (host.startsWith('*.') ? name.endsWith(host.slice(1)) : name === host),
    );
  }
}
