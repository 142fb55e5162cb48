const { spawn } = require('node:child_process');
const { once } = require('node:events');
const { constants } = require('node:os');
const { join } = require('node:path');

const ROOT = join(__dirname, '..');
const SIGNALS = ['SIGINT', 'SIGTERM'];
const REMINDER_MS = 10_000;

function say(message) {
  console.error(`> ${message}`);
}

/** Says what a long step is doing, and again every so often while it lasts. */
async function step(doing, work) {
  const start = Date.now();
  say(`${doing}.`);
  const timer = setInterval(
    () => say(`Still at it, after ${Math.round((Date.now() - start) / 1000)} s.`),
    REMINDER_MS,
  );
  return work().finally(() => clearInterval(timer));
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

module.exports = { ROOT, main, run, say, step };
