import { bodyOf, inTurns, medianOf, post, throughput } from '../load';
import { cpuOfTree, statsOf } from '../process-stats';
import { atLeast, figure } from '../rows';

const AGENTS = 32;
const SECONDS = 3;
const NOTE = 'exo create_note The ferry leaves the harbour at nine';
const [OK, SAVED] = ['"status":"ok"', 'Saved note'];

export async function writes(stage) {
  const rows = [];
  for (const [name, options] of [
    ['PostgreSQL', { team: true, gateways: 1, durable: true }],
    ['SQLite', {}],
  ]) {
    rows.push(...(await notesOn(name, await stage.world(options))));
    await stage.clear();
  }
  return rows;
}

async function notesOn(name, { url, gateways: [gateway], postgres }) {
  const cpuOfBoth = () => [statsOf(gateway).cpuMs, postgres ? cpuOfTree(postgres.child) : 0];
  const costs = new Map();
  const rateOf = (command, expected) => async () => {
    const bodies = Array.from({ length: AGENTS }, (_, index) => bodyOf(command, { user: `agent-${index}` }));
    const before = cpuOfBoth();
    const rate = await throughput(url, bodies, expected, { connections: AGENTS, seconds: SECONDS });
    const [gatewayMs, databaseMs] = cpuOfBoth().map((ms, index) => (ms - before[index]) / (rate * SECONDS));
    costs.set(command, `gateway ${figure(gatewayMs)} ms${postgres ? `, database ${figure(databaseMs)} ms` : ''}`);
    return rate;
  };
  const rates = await inTurns(3, [rateOf(NOTE, SAVED), rateOf('help', OK)], { warmUps: 2 });
  const timeOf = (command, expected) => () => medianOf(200, async () => (await post(url, bodyOf(command), expected)).ms);
  const [alone] = await inTurns(3, [timeOf(NOTE, SAVED)]);

  console.error(`On ${name}, a lone note takes ${figure(alone)} ms. CPU of a note: ${costs.get(NOTE)}. Of \`help\`: ${costs.get('help')}.`);
  return [atLeast(0.15, `Notes on ${name}, ${AGENTS} agents (baseline: \`help\`)`, ...rates, 'requests/s')];
}
