import { cpus, totalmem } from 'node:os';
import { browser } from './cases/browser';
import { crowd, soak, streams } from './cases/crowd';
import { help, pages } from './cases/embedded';
import { find } from './cases/find';
import { firstToken, search } from './cases/jobs';
import { notes } from './cases/notes';
import { burst, step, waiting } from './cases/runs';
import { scripts } from './cases/scripts';
import { shell } from './cases/shell';
import { transfer } from './cases/transfer';
import { writes } from './cases/writes';
import { Stage } from './stage';

const CASES = {
  help,
  writes,
  search,
  crowd,
  streams,
  token: firstToken,
  shell,
  scripts,
  pages,
  notes,
  transfer,
  waiting,
  burst,
  step,
};
/** These run only when they are named. */
const ALL_CASES = { ...CASES, soak, find, browser };
const LIMIT_MS = 1_800_000;

function printTable(rows) {
  const cells = rows.map(({ name, ours, baseline, ratio, target, met }) => [
    name,
    ours,
    baseline,
    ratio,
    target,
    target && (met ? 'yes' : 'no'),
  ]);
  const table = [['Case', 'World Interface', 'Baseline', 'Ratio', 'Target', 'Met'], ...cells];
  const widths = table[0].map((_, column) => Math.max(...table.map((row) => row[column].length)));
  table.splice(
    1,
    0,
    widths.map((width) => '-'.repeat(width)),
  );
  for (const row of table) {
    console.log(`| ${row.map((cell, column) => cell.padEnd(widths[column])).join(' | ')} |`);
  }
  console.log(
    `\n${cpus().length} × ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GiB, Node ${process.version}`,
  );
}

async function main(names) {
  const unknown = names.filter((name) => !(name in ALL_CASES));
  if (unknown.length > 0) {
    throw new Error(`No case ${unknown.join(', ')}. The cases are ${Object.keys(ALL_CASES).join(', ')}.`);
  }

  const rows = [];
  const stage = new Stage();
  const abandon = async (why) => {
    console.error(why);
    await stage.clear();
    printTable(rows);
    process.exit(1);
  };
  process.once('SIGINT', () => abandon('Interrupted.'));
  if (!names.includes('soak')) setTimeout(abandon, LIMIT_MS, 'Out of time.').unref();

  for (const name of names.length > 0 ? names : Object.keys(CASES)) {
    console.error(`${Math.round(process.uptime())} s: ${name}`);
    rows.push(...(await ALL_CASES[name](stage).catch(abandon)));
    await stage.clear();
  }
  if (rows.length > 0) printTable(rows);
}

main(process.argv.slice(2)).then(
  () => process.exit(0),
  (error) => {
    console.error(error);
    process.exit(1);
  },
);
