import { once, setMaxListeners } from 'node:events';
import { AGENT_KEY, ROOT } from '../support/world';
import { balanceOver } from './client';
import { startEffects } from './effects';
import { causeFaults, planFaults } from './faults';
import { awaitJobs, awaitRecovery, poll, readerFor } from './settle';
import { openStack } from './stack';
import { agentsOf, Workload } from './workload';

/** The longest fault outlasts a job's lock, the wait for a command, and the limit on a call to the database. */
const DEFAULTS = { root: ROOT, agents: 24, meanGapMs: 900, longestMs: 14_000, onFault() {} };
const BUDGETS = { 'lab *': '20/10s', 'twitter post': '5/10s' };

/** Runs the agents under faults. Gives every command with its `replies` and `runs`, the faults, and any crashes. */
export async function runChaos(given) {
  const options = { ...DEFAULTS, ...given };
  const stop = new AbortController();
  const signal = given.signal ? AbortSignal.any([given.signal, stop.signal]) : stop.signal;
  setMaxListeners(0, signal);
  const effects = await startEffects();
  let stack;
  try {
    stack = await openStack(options.root, effects.labUrl);
    return await runOn(stack, effects, { ...options, signal });
  } finally {
    stop.abort();
    await Promise.all([stack?.close(), effects.close()]);
  }
}

async function runOn(stack, effects, options) {
  const { seed, signal } = options;
  await stack.heal(signal);
  const balancer = balanceOver(stack.gatewayUrls);
  const workload = new Workload(balancer, effects);
  const agents = agentsOf(options.agents, { free: AGENT_KEY, budgeted: await createKey(stack, signal) });

  const faults = planFaults(options);
  const enough = new AbortController();
  const load = Promise.all(agents.map((agent) => workload.drive(agent, seed, enough.signal)));
  try {
    // A stack that runs nothing would break no promise.
    if (!(await poll(() => workload.isWorking, signal))) throw new Error('Commands fail before any fault.');
    await causeFaults(faults, stack.services, options);
  } finally {
    enough.abort();
  }
  await stack.heal(signal);
  await Promise.race([load, once(signal, 'abort')]);
  signal.throwIfAborted();

  await awaitRecovery(workload, agents[0], signal);
  await Promise.all(
    agents.map(async (agent) => {
      const read = readerFor(balancer, agent, signal);
      await awaitJobs(
        workload.commands.filter((command) => command.agent === agent),
        read,
        signal,
      );
      await effects.readBack(read);
    }),
  );
  return {
    faults,
    commands: workload.commands.map((command) => ({ ...command, runs: effects.runsOf(command.id) })),
    crashes: Object.entries(stack.services).flatMap(([name, { crashes }]) =>
      crashes.map((output) => ({ name, output })),
    ),
  };
}

/** A budget on `lab *` is refused until the gateway has heard of that environment. */
async function createKey(stack, signal) {
  let answer;
  const create = async () =>
    (answer = await stack.admin('POST', '/admin/keys', { name: 'budgeted', budgets: BUDGETS })).body.key;
  const key = await poll(create, signal);
  if (!key) throw new Error(`The key was not created: ${JSON.stringify(answer.body)}`);
  return key;
}
