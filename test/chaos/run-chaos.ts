import { once, setMaxListeners } from 'node:events';
import { AGENT_KEY, ROOT } from '../support/world';
import { balanceOver } from './client';
import { startEffects } from './effects';
import { causeFaults, planFaults } from './faults';
import { hostedAgentsOf, HostedRuns } from './hosted-runs';
import { startModel } from './model';
import { Operator } from './operator';
import { awaitRuns } from './run-records';
import { awaitJobs, awaitRecovery, poll, readerFor } from './settle';
import { openStack } from './stack';
import { agentsOf, Workload } from './workload';

/** The longest fault outlasts a job's lock, the wait for a command, and the limit on a call to the database. */
const DEFAULTS = { root: ROOT, agents: 24, runsAtOnce: 4, meanGapMs: 900, longestMs: 14_000, onFault() {} };
const RULES = {
  budgeted: { budgets: { 'lab *': '20/10s', 'twitter post': '5/10s' } },
  approved: { approve: ['lab launch', 'twitter post'] },
  // This leaves room for about one call's reservation, so that calls wait for each other.
  capped: { spend: { tokens: '8000/30s' } },
};

/** Runs the agents under faults. Gives every command with its `replies` and `runs`, the faults, and any crashes. */
export async function runChaos(given) {
  const options = { ...DEFAULTS, ...given };
  const stop = new AbortController();
  const signal = given.signal ? AbortSignal.any([given.signal, stop.signal]) : stop.signal;
  setMaxListeners(0, signal);
  const [effects, model] = await Promise.all([startEffects(), startModel(options.seed)]);
  let stack;
  try {
    stack = await openStack(options.root, { LAB_URL: effects.labUrl, ...model.env });
    return await runOn(stack, effects, { ...options, signal });
  } finally {
    stop.abort();
    await Promise.all([stack?.close(), effects.close(), model.close()]);
  }
}

async function runOn(stack, effects, options) {
  const { seed, signal } = options;
  await stack.heal(signal);
  const balancer = balanceOver(stack.gatewayUrls);
  const workload = new Workload(balancer, effects);
  const [hostedRuns, operator] = [new HostedRuns(workload), new Operator(balancer)];
  const key = (name) => createKey(stack, name, signal);
  const agents = agentsOf(options.agents, { free: AGENT_KEY, budgeted: await key('budgeted') });
  // An older build has no hosted runs.
  const hasRuns = (await stack.admin('GET', '/admin/runs')).status !== 404;
  const hosted = hasRuns
    ? hostedAgentsOf({ free: AGENT_KEY, approved: await key('approved'), capped: await key('capped') })
    : [];

  const faults = planFaults(options);
  const enough = new AbortController();
  const load = Promise.all([
    ...agents.map((agent) => workload.drive(agent, seed, enough.signal)),
    ...hosted.map((agent) => hostedRuns.drive(agent, options, enough.signal)),
  ]);
  void operator.decideAll(seed, signal);
  try {
    // A stack that runs nothing would break no promise.
    const isWorking = () => workload.isWorking && hosted.every((agent) => hostedRuns.hasStartedOne(agent));
    if (!(await poll(isWorking, signal))) throw new Error('Commands or tasks fail before any fault.');
    await causeFaults(faults, stack.services, options);
  } finally {
    enough.abort();
  }
  await stack.heal(signal);
  await Promise.race([load, once(signal, 'abort')]);
  signal.throwIfAborted();

  await awaitRecovery(workload, agents[0], signal);
  if (hasRuns) await awaitRuns(hostedRuns.tasks, operator, effects, signal);
  await Promise.all(
    [...agents, ...hosted].map(async (agent) => {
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

/** A rule for `lab` is refused until the gateway has heard of that environment. */
async function createKey(stack, name, signal) {
  let answer;
  const create = async () =>
    (answer = await stack.admin('POST', '/admin/keys', { name, ...RULES[name] })).body.key;
  const key = await poll(create, signal);
  if (!key) throw new Error(`The key was not created: ${JSON.stringify(answer.body)}`);
  return key;
}
