import { shorten } from '@world/common';
import { WebError } from '../web-error';

/** `mailto:a` has a scheme, and `example.com:8080/a` has not. */
const SCHEME = /^[a-z][a-z\d+.-]*:(?!\d+(?:[/?#]|$))/i;

/** Reads an address as people type it. One with no scheme gets `https://`. */
export function parseWebUrl(typed: string): URL {
  const address = typed.trim().replace(/^<(.*)>$/, '$1');
  return resolveWebUrl(SCHEME.test(address) ? address : `https://${address}`);
}

/** Parsing also turns every spelling of an IP address, such as `0x7f.1`, into the usual one. */
export function resolveWebUrl(address: string, base?: string): URL {
  if (!URL.canParse(address, base)) {
    throw new WebError('That is not a valid URL. One looks like https://example.com/page.');
  }
  const url = new URL(address, base);
  if (url.protocol !== 'http:' && url.protocol !== 'https:') {
    throw new WebError(`Only http and https addresses are allowed, not ${shorten(url.protocol, 20)}`);
  }
  return url;
}

/** A URL writes an IPv6 address in brackets, which sockets and the address guard do not take. */
export function withoutBrackets(host: string): string {
  return host.replace(/^\[|\]$/g, '');
}
