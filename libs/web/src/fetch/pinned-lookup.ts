import { isIP, type LookupFunction } from 'node:net';

/** Makes a connection go to the addresses that a guard has checked. A second look-up might give others. */
export function pinnedLookup(addresses: readonly string[]): LookupFunction {
  const found = addresses.map((address) => ({ address, family: isIP(address) }));
  return (_host, { all }, done) =>
    process.nextTick(() => (all ? done(null, found) : done(null, found[0]!.address, found[0]!.family)));
}
