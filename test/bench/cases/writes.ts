import { bodyOf, inTurns, median, medianOf, post, throughput } from '../load';
import { cpuOfTree, statsOf } from '../process-stats';
import { atLeast, beside } from '../rows';

const AGENTS = 32;
const ROUNDS = 3;
const SECONDS = 3;
const IN_A_ROW = 400;
/** Each with what its reply must hold. */
const COMMANDS = [
  ['exo create_note The ferry leaves the harbour at nine', 'Saved note'],
  ['help', '"status":"ok"'],
];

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
  const cpuNow = () => [statsOf(gateway).cpuMs, postgres ? cpuOfTree(postgres.child) : 0];

  /** Measures a note and `help` in turns. Gives their two medians, and rows for the CPU that a request took. */
  async function compare(measure, requestsIn) {
    const costs = COMMANDS.map(() => []);
    const contenders = COMMANDS.map((command, index) => async () => {
      const before = cpuNow();
      const result = await measure(...command);
      costs[index].push(cpuNow().map((ms, part) => (ms - before[part]) / requestsIn(result)));
      return result;
    });
    const results = await inTurns(ROUNDS, contenders, { warmUps: 2 });
    const cpuOf = (part) => costs.map((rounds) => median(rounds.slice(-ROUNDS).map((cost) => cost[part])));
    const parts = postgres ? ['gateway', 'database'] : ['gateway'];
    return [
      results,
      parts.map((name, part) => beside(`The same, ${name}'s CPU for each`, ...cpuOf(part), 'ms')),
    ];
  }

  const rateOf = (command, expected) => {
    const bodies = Array.from({ length: AGENTS }, (_, agent) => bodyOf(command, { user: `agent-${agent}` }));
    return throughput(url, bodies, expected, { connections: AGENTS, seconds: SECONDS });
  };
  const timeOf = (command, expected) =>
    medianOf(IN_A_ROW, async () => (await post(url, bodyOf(command), expected)).ms);
  const [rates, cpuTogether] = await compare(rateOf, (rate) => rate * SECONDS);
  const [times, cpuAlone] = await compare(timeOf, () => IN_A_ROW);
  return [
    atLeast(0.15, `Notes on ${database}, ${AGENTS} agents (baseline: \`help\`)`, ...rates, 'requests/s'),
    ...cpuTogether,
    beside(`Notes on ${database}, one at a time`, ...times, 'ms'),
    ...cpuAlone,
  ];
}
