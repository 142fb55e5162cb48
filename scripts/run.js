const { spawn } = require('node:child_process');
const { once } = require('node:events');
const { constants } = require('node:os');
const { join } = require('node:path');

const ROOT = join(__dirname, '..');
const SIGNALS = ['SIGINT', 'SIGTERM'];

function say(message) {
  console.error(`> ${message}`);
}

/** Runs a program in the project's folder and gives its exit code. A signal ends both it and this script. */
async function run(program, args, { env, ...options } = {}) {
  const child = spawn(program, args, {
    cwd: ROOT,
    env: { ...process.env, ...env },
    // Standard output belongs to the caller: `npm pack` prints its result there.
    stdio: ['ignore', 2, 2],
    ...options,
  });
  let received;
  const forward = (signal) => child.kill((received = signal));
  for (const signal of SIGNALS) process.on(signal, forward);
  const [code] = await once(child, 'exit');
  for (const signal of SIGNALS) process.off(signal, forward);
  if (received) process.exit(128 + constants.signals[received]);
  return code ?? 1;
}

/** Runs a script's steps, and ends a failure with its message in place of a stack. */
function main(steps) {
  steps().catch((error) => {
    say(error.message);
    process.exit(1);
  });
}

module.exports = { ROOT, main, run, say };
