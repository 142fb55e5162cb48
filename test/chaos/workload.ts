import { setTimeout as sleep } from 'node:timers/promises';
import { send } from './client';
import { timeOfDay } from './clock';
import { idOf } from './effects';
import { Random } from './random';

const ACTIONS = [
  'lab make',
  'lab make',
  'lab launch',
  'lab launch',
  'lab look',
  'exo create_note',
  'twitter post',
];
export const IMPATIENT = { timeout: 3000, maxRetries: 4 };
const LONGEST_PAUSE_MS = 600;

/** The agents, of whom half keep the client's default timeout and retries, and a third have a key with a budget. */
export function agentsOf(count, keys) {
  return Array.from({ length: count }, (_, index) => ({
    agent: `agent${index + 1}`,
    key: index % 3 === 2 ? keys.budgeted : keys.free,
    ...(index % 2 === 1 && IMPATIENT),
  }));
}

/** Sends the agents' commands, and keeps each with every reply that it got. */
export class Workload {
  commands = [];

  constructor(balancer, effects) {
    this.balancer = balancer;
    this.effects = effects;
  }

  /** Whether every kind of command has succeeded at least once. */
  get isWorking() {
    const succeeded = this.commands.filter(({ replies }) => replies.some(({ status }) => status === 'ok'));
    return ACTIONS.every((action) => succeeded.some(({ line }) => line.startsWith(action)));
  }

  /** One agent's messages, one after another, until the signal aborts. */
  async drive(agent, seed, signal) {
    const random = new Random(`${seed}/${agent.agent}`);
    while (!signal.aborted) {
      const commands = this.planMessage(agent, random, 0.1);
      const options = { stream: random.chance(0.3), isKeyed: random.chance(0.3) };
      const repeatsAnyway = random.chance(0.1);
      const pauseMs = random.between(0, LONGEST_PAUSE_MS);

      const reply = await this.send(commands, options);
      // With an Idempotency-Key, a program may also send a message again by itself.
      if (options.isKeyed && (reply.error || repeatsAnyway)) await this.send(commands, options);
      await sleep(pauseMs);
    }
  }

  /** The commands of one message. `slowShare` of them may take up to two seconds. */
  planMessage(agent, random, slowShare) {
    const length = random.chance(0.2) ? random.between(2, 3) : 1;
    return Array.from({ length }, (_, index) => {
      const action = random.pick(ACTIONS);
      const takesMs = random.between(0, random.chance(slowShare) ? 2000 : 200);
      // `jobs start` answers `pending`, which skips whatever follows it.
      const inBackground = index === length - 1 && action.startsWith('lab') && random.chance(0.2);
      return this.add(agent, `${inBackground ? 'jobs start ' : ''}${action}`, takesMs);
    });
  }

  add(agent, action, takesMs) {
    const id = idOf(this.commands.length + 1);
    const line = `${action} ${id}${action.includes('lab') ? ` ${takesMs}` : ''}`;
    const command = { id, line, agent, isRead: action.endsWith('lab look'), replies: [] };
    this.commands.push(command);
    return command;
  }

  /** Sends commands as one message. */
  send(commands, { stream = false, isKeyed = false } = {}) {
    const content = commands.map(({ line }) => line).join(' && ');
    const headers = isKeyed ? { 'Idempotency-Key': commands[0].id } : {};
    return this.request(commands, { content, stream, headers });
  }

  /** Gives the end of each attempt to these commands as a reply. */
  request(commands, request) {
    return send(this.balancer, commands[0].agent, request, ({ screen, error, hung, commands: reports }) => {
      for (const [index, command] of commands.entries()) {
        const { status, job } = reports?.[index] ?? {};
        command.request = request;
        command.replies.push({
          at: timeOfDay(),
          status,
          job,
          text: screen ?? error,
          hung,
          runsSoFar: this.effects.runsOf(command.id),
        });
      }
    });
  }
}
