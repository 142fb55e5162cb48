import {
  type Conversation,
  converse,
  DEFAULT_SYSTEM_PROMPT,
  parseConversation,
  printable,
  printEntry,
  type Verdict,
} from '@world/agents';
import { readTextFile, StartupError } from '@world/config';
import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import type { ConverseFlags } from './flags';
import { requireAnswer, runSession } from './session';
import { saveTranscript } from './transcript';

const VERDICTS: [RegExp, Verdict][] = [
  [/^(a|accept|y|yes)?$/, 'accept'],
  [/^(r|regenerate|n|no)$/, 'regenerate'],
  [/^(q|quit|exit)$/, 'quit'],
];

export async function runConverseCommand(flags: ConverseFlags): Promise<void> {
  const conversation = loadConversation(flags);
  const save = () => saveTranscript(flags.transcript ?? flags.resume, conversation);
  requireNothingToLose(flags);

  await runSession(flags, (options) =>
    converse(conversation, {
      ...options,
      turns: flags.turns,
      opening: flags.opening,
      supervise: flags.supervise ? (command) => supervise(command, options.signal) : undefined,
      onMessage({ role, content }) {
        save();
        printEntry(role === 'user' ? '[world]' : '[model]', content);
      },
    }),
  );
}

function loadConversation({ resume, system, agent }: ConverseFlags): Conversation {
  const saved = resume === undefined ? undefined : read('transcript', resume, parseConversation);
  const prompt = system === undefined ? undefined : read('system prompt', system, requireText);
  return {
    system: prompt ?? saved?.system ?? DEFAULT_SYSTEM_PROMPT,
    agent: agent ?? saved?.agent,
    messages: saved?.messages ?? [],
  };
}

function read<T>(what: string, file: string, parse: (text: string) => T): T {
  try {
    return parse(readTextFile(file));
  } catch (cause) {
    throw new StartupError(`Cannot read the ${what} in "${file}": ${(cause as Error).message}.`, { cause });
  }
}

function requireText(text: string): string {
  if (!text.trim()) throw new Error('the file is empty');
  return text.trim();
}

function requireNothingToLose({ transcript, resume }: ConverseFlags): void {
  if (transcript === undefined || (resume !== undefined && resolve(resume) === resolve(transcript))) return;
  if (statSync(transcript, { throwIfNoEntry: false })?.size) {
    throw new StartupError(
      `"${transcript}" already exists. Go on from it with --resume, or name another file.`,
    );
  }
}

async function supervise(command: string, signal?: AbortSignal): Promise<Verdict> {
  console.error(`The model would send:\n${printable(command)}`);
  for (;;) {
    const question = 'Enter accepts, r regenerates, q quits: ';
    const answer = await requireAnswer(question, '--supervise needs somebody to answer.', signal);
    const verdict = VERDICTS.find(([pattern]) => pattern.test(answer))?.[1];
    if (verdict) return verdict;
  }
}
