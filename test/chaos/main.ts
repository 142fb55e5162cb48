import { Command, InvalidArgumentError } from 'commander';
import { randomInt } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { binOf } from '../support/build';
import { findTool } from '../support/tools';
import { ROOT } from '../support/world';
import { timeOfDay } from './clock';
import { report } from './report';
import { runChaos } from './run-chaos';

function count(text) {
  if (!/^[1-9]\d{0,4}$/.test(text)) throw new InvalidArgumentError('Give a whole number from 1 to 99999.');
  return Number(text);
}

function builtCheckout(text) {
  const root = resolve(process.env.INIT_CWD ?? '', text);
  if (existsSync(join(root, 'package.json')) && existsSync(binOf(root))) return root;
  throw new InvalidArgumentError('Give a checkout in which "npm run build" has run.');
}

async function main({ seed = randomInt(1e6), faults, build = ROOT }) {
  const missing = ['redis', 'postgres'].filter((tool) => !findTool(tool));
  if (missing.length > 0) throw new Error(`Install ${missing.join(' and ')} first.`);

  const interrupt = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM']) process.on(name, () => interrupt.abort());
  let caused = 0;
  function onFault({ kind, target, lastsMs }) {
    const span = kind === 'kill' || kind === 'freeze' ? ` for ${lastsMs} ms` : '';
    console.error(`${timeOfDay()} ${++caused}/${faults} ${kind} ${target}${span}`);
  }

  console.log(`Seed: ${seed}`);
  const { offences, summary } = report(
    await runChaos({ seed, faults, root: build, onFault, signal: interrupt.signal }),
  );
  console.log([offences, summary].filter(Boolean).join('\n\n'));
  console.log(`Took: ${Math.round(process.uptime())} s`);
  return offences ? 1 : 0;
}

const options = new Command('npm run chaos --')
  .description(
    'Kills, freezes and restarts the processes of a stack under load, and checks what each command was told.',
  )
  .option('--seed <text>', 'decides the faults and the commands (default: a new one)')
  .option('--faults <n>', 'how many to cause', count, 300)
  .option('--build <folder>', 'the built checkout to run (default: this one)', builtCheckout)
  .parse()
  .opts();

const exit = (code) => process.stdout.write('', () => process.exit(code));
main(options).then(exit, (error) => {
  console.error(error.name === 'AbortError' ? 'Interrupted.' : error);
  exit(1);
});
