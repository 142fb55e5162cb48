import { createHash, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { Readable } from 'node:stream';
import { AGENT_KEY } from '../../support/world';
import { statsOf } from '../process-stats';
import { figure } from '../rows';

const FILE_MB = 200;
const LIMIT_MB = 50;
const MEGABYTE = randomBytes(2 ** 20);

async function send(method, url, pieces = []) {
  const sending = request(url, { method, headers: { authorization: `Bearer ${AGENT_KEY}` } });
  Readable.from(pieces).pipe(sending);
  const [response] = await once(sending, 'response');
  if (response.statusCode !== 200) throw new Error(`${method} gave ${response.statusCode}`);
  return digestOf(response);
}

async function digestOf(pieces) {
  const hash = createHash('sha1');
  for await (const piece of pieces) hash.update(piece);
  return hash.digest('hex');
}

async function measure(name, gateway, work) {
  // Has Linux forget the peak so far.
  writeFileSync(`/proc/${gateway.process.pid}/clear_refs`, '5');
  const [before, start] = [statsOf(gateway).memoryMb, performance.now()];
  await work();
  const rise = statsOf(gateway).peakMemoryMb - before;
  return {
    name: `${name}, the gateway's peak memory`,
    ours: `+${figure(rise)} MB, in ${figure((performance.now() - start) / 1000)} s`,
    baseline: `${figure(before)} MB before`,
    ratio: '',
    target: `< +${LIMIT_MB} MB`,
    met: rise < LIMIT_MB,
  };
}

/** Each direction has a gateway that has served no file yet, so that it finds no memory left over. */
export async function transfer(stage) {
  const file = Array(FILE_MB).fill(MEGABYTE);
  const rows = [];
  for (const team of [false, true]) {
    const world = await stage.world({ team, gateways: 1 });
    const mode = team ? 'on PostgreSQL' : 'embedded';
    const urlOn = ({ url }) => `${url}/v1/workspace/large.bin`;

    const [first] = world.gateways;
    rows.push(await measure(`A ${FILE_MB} MB upload ${mode}`, first, () => send('PUT', urlOn(first), file)));
    await first.stop();
    const second = await world.addGateway();
    const download = async () => {
      if ((await send('GET', urlOn(second))) !== (await digestOf(file))) throw new Error('The bytes differ.');
    };
    rows.push(await measure(`A ${FILE_MB} MB download ${mode}`, second, download));
    await stage.clear();
  }
  return rows;
}
