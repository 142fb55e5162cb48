import type { Message } from '@world/client';
import { AgentModel, type Answer } from '../shared/agent-model';
import { worldAddress } from '../shared/defaults';
import { type Outcome, outcomeOf } from '../shared/outcome';
import type { RunOptions } from '../shared/run-options';
import { OsSession } from '../shared/os-session';
import type { Conversation } from './conversation';

export type Verdict = 'accept' | 'regenerate' | 'quit';

interface ConverseOptions extends Omit<RunOptions, 'agent'> {
  /** How many more commands the model sends. */
  turns: number;
  /** The command whose screen opens a new conversation. Default: `help`. */
  opening?: string;
  /** Judges each command before it is sent. */
  supervise?: (command: string) => Promise<Verdict>;
  /** Gets each message once it is part of the conversation. */
  onMessage?: (message: Message) => void;
}

const NO_SCREEN =
  'The session was interrupted before this screen came. Your last command may or may not have run.';
const CUT_OFF = 'Your message was cut off for its length, so it was not run. Send a shorter one.';
const NOTHING = '(nothing)';

/** Connects a model to the OS, each one's output being the other's input. It adds to `conversation` as it goes. */
export async function converse(conversation: Conversation, options: ConverseOptions): Promise<Outcome> {
  const { system, agent, messages } = conversation;
  const { turns, opening = 'help', supervise, onMessage } = options;
  const model = new AgentModel(options, system);
  const world = new OsSession(worldAddress(options.world), agent, asTheOsSeesIt(messages));

  function add(role: Message['role'], text: string): void {
    const message = { role, content: text.trim() ? text : NOTHING };
    messages.push(message);
    onMessage?.(message);
  }

  async function run(command: string): Promise<string> {
    return (await model.budget.spendTime((signal) => world.run(command, signal))).text;
  }

  async function nextCommand(): Promise<Answer | undefined> {
    for (;;) {
      const answer = await model.answer(messages);
      const verdict = (await supervise?.(answer.text)) ?? 'accept';
      if (verdict !== 'regenerate') return verdict === 'accept' ? answer : undefined;
    }
  }

  async function loop(): Promise<void> {
    if (messages.length === 0) add('user', await run(opening));
    // Sending that command again could do its work twice.
    if (messages.at(-1)?.role === 'assistant') add('user', NO_SCREEN);
    for (let turn = 0; turn < turns; turn++) {
      const command = await nextCommand();
      if (!command) return;
      add('assistant', command.text);
      add('user', command.truncated ? CUT_OFF : await run(command.text));
    }
  }

  return outcomeOf(loop(), model.budget);
}

function asTheOsSeesIt(messages: readonly Message[]): Message[] {
  return messages.map(({ role, content }) => ({ role: role === 'user' ? 'assistant' : 'user', content }));
}
