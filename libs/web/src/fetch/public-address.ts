import ipaddr from 'ipaddr.js';

const GLOBAL_UNICAST = ipaddr.IPv6.parseCIDR('2000::/3');
const NAT64 = ipaddr.IPv6.parseCIDR('64:ff9b::/96');

/** Whether an IP address belongs to the public internet. Anything that is not an IP address does not. */
export function isPublicAddress(address: string): boolean {
  if (ipaddr.IPv4.isValid(address)) return ipaddr.IPv4.parse(address).range() === 'unicast';
  if (!ipaddr.IPv6.isValid(address)) return false;

  const ip = ipaddr.IPv6.parse(address);
  // These two are ordinary ways to reach an IPv4 host. Tunnels such as 6to4 and Teredo are refused outright.
  if (ip.isIPv4MappedAddress() || ip.match(NAT64)) {
    return isPublicAddress(ip.toByteArray().slice(-4).join('.'));
  }
  return ip.match(GLOBAL_UNICAST) && ip.range() === 'unicast';
}
