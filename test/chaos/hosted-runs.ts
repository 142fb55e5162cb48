import { setTimeout as sleep } from 'node:timers/promises';
import { output, script } from '../support/agent-script';
import { fetchJson } from './client';
import { Random } from './random';
import { IMPATIENT } from './workload';

const HOSTED_AGENTS = 6;
const LOOK_AGAIN_MS = 250;
const UNFINISHED = ['queued', 'in_progress'];

/** A third each have a key with no rules, with approvals and with a spending cap. Half of their clients are impatient. */
export function hostedAgentsOf(keys) {
  return Array.from({ length: HOSTED_AGENTS }, (_, index) => ({
    agent: `hosted${index + 1}`,
    key: [keys.free, keys.approved, keys.capped][index % 3],
    ...(index % 2 === 1 && IMPATIENT),
  }));
}

/**
 * Sets hosted agents tasks, which spell out the commands that the model is to send. Those join the workload's. So does
 * each task, as a write whose effect is a run.
 */
export class HostedRuns {
  tasks = [];

  constructor(workload) {
    this.workload = workload;
  }

  hasStartedOne(agent) {
    return this.tasks.some(
      (task) => task.agent === agent && task.replies.some(({ status }) => status === 'ok'),
    );
  }

  /** Keeps so many of one agent's runs going, until the signal aborts. */
  drive(agent, { seed, runsAtOnce }, signal) {
    const randoms = Array.from(
      { length: runsAtOnce },
      (_, index) => new Random(`${seed}/${agent.agent}/${index}`),
    );
    return Promise.all(randoms.map((random) => this.#oneAfterAnother(agent, random, signal)));
  }

  async #oneAfterAnother(agent, random, signal) {
    while (!signal.aborted) {
      const task = this.#plan(agent, random);
      const headers = random.chance(0.3) ? { 'Idempotency-Key': task.id } : {};
      const { run } = await this.workload.request([task], { content: task.content, headers, isTask: true });
      do await sleep(LOOK_AGAIN_MS);
      while (run && !signal.aborted && (await this.#goesOn(agent, run)));
    }
  }

  #plan(agent, random) {
    const task = this.workload.add(agent, 'agent run');
    const actions = Array.from({ length: random.between(1, 4) }, () => {
      if (random.chance(0.15)) return { input: `inbox wait --for ${random.between(1, 2)}s`, commands: [] };
      // A run gives up its slot for a command that takes over a second.
      const commands = this.workload.planMessage(agent, random, 0.3);
      const input = commands.map(({ line }) => line).join(' && ');
      for (const command of commands) {
        Object.assign(command, { task, request: { content: input, headers: {} } });
      }
      return { input, commands };
    });
    const content = `Task ${task.id}\n${script(...actions.map(({ input }) => input), output('Done.'))}`;
    this.tasks.push(task);
    return Object.assign(task, { actions, content });
  }

  async #goesOn({ key }, id) {
    const response = await fetchJson(this.workload.balancer, key, `/v1/responses/${id}`);
    return !response || UNFINISHED.includes(response.status);
  }
}
