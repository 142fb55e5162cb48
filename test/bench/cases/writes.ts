import { bodyOf, inTurns, median, medianOf, post, throughput } from '../load';
import { cpuOfTree, statsOf } from '../process-stats';
import { atLeast, beside } from '../rows';

const AGENTS = 32;
const ROUNDS = 3;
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

async function notesOn(database, { url, gateways: [gateway], postgres }) {
  const commands = [
    [NOTE, SAVED],
    ['help', OK],
  ];
  const cpuNow = () => [statsOf(gateway).cpuMs, postgres ? cpuOfTree(postgres.child) : 0];
  const costs = commands.map(() => []);
  const rates = await inTurns(
    ROUNDS,
    commands.map(([command, expected], index) => async () => {
      const bodies = Array.from({ length: AGENTS }, (_, agent) =>
        bodyOf(command, { user: `agent-${agent}` }),
      );
      const before = cpuNow();
      const rate = await throughput(url, bodies, expected, { connections: AGENTS, seconds: SECONDS });
      costs[index].push(cpuNow().map((ms, part) => (ms - before[part]) / (rate * SECONDS)));
      return rate;
    }),
    { warmUps: 2 },
  );
  const cpuOf = (part) => costs.map((rounds) => median(rounds.slice(-ROUNDS).map((cost) => cost[part])));
  const timeOf = (command, expected) =>
    medianOf(100, async () => (await post(url, bodyOf(command), expected)).ms);
  const times = await inTurns(
    ROUNDS,
    commands.map((command) => () => timeOf(...command)),
  );
  return [
    atLeast(0.15, `Notes on ${database}, ${AGENTS} agents (baseline: \`help\`)`, ...rates, 'requests/s'),
    beside("The same, gateway's CPU for each", ...cpuOf(0), 'ms'),
    ...(postgres ? [beside("The same, database's CPU for each", ...cpuOf(1), 'ms')] : []),
    beside('The same, one at a time', ...times, 'ms'),
  ];
}
