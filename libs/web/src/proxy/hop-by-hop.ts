import type { IncomingMessage } from 'node:http';

const HOP_BY_HOP = `connection keep-alive proxy-authenticate proxy-authorization proxy-connection te trailer
  transfer-encoding upgrade`.split(/\s+/);

/** A message's headers, less those that were meant only for the connection that it came by. */
export function endToEndHeaders({ headers, headersDistinct }: IncomingMessage): NodeJS.Dict<string[]> {
  const named = (headers.connection ?? '').split(',').map((name) => name.trim().toLowerCase());
  // A body that lost its length could pass for a further request.
  const dropped = [...HOP_BY_HOP, ...named.filter((name) => name !== 'content-length')];
  return Object.fromEntries(Object.entries(headersDistinct).filter(([name]) => !dropped.includes(name)));
}
