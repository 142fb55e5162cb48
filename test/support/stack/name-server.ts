import { createSocket } from 'node:dgram';
import { once } from 'node:events';

const HEADER_BYTES = 12;

/** Answers A queries on loopback as Docker's name server does. `addressesOf(name)` gives the running containers. */
export async function startNameServer(addressesOf) {
  const socket = createSocket('udp4');
  socket.on('message', (query, { address, port }) => socket.send(answer(query, addressesOf), port, address));
  await once(socket.bind(0, '127.0.0.1'), 'listening');
  return { host: `127.0.0.1:${socket.address().port}`, close: () => socket.close() };
}

function answer(query, addressesOf) {
  const nameEnd = query.indexOf(0, HEADER_BYTES);
  const addresses = addressesOf(query.toString('ascii', HEADER_BYTES + 1, nameEnd));
  const header = [query[0], query[1], 0x81, 0x80, 0, 1, 0, addresses.length, 0, 0, 0, 0];
  const question = query.subarray(HEADER_BYTES, nameEnd + 5);
  // The name in the question, type A, class IN, ten minutes to live, four bytes of address.
  const record = (ip) => [0xc0, HEADER_BYTES, 0, 1, 0, 1, 0, 0, 2, 88, 0, 4, ...ip.split('.').map(Number)];
  return Buffer.from([...header, ...question, ...addresses.flatMap(record)]);
}
