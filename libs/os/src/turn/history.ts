import { shorten } from '@world/common';
import type { Message } from '@world/sdk';
import type { Catalogue, Entry } from '../catalogue';
import { HEADER } from '../screen';
import type { Conversation } from './conversation';

const MESSAGES = { count: 20, characters: 4000 };
const EXCHANGES = { count: 12, characters: 24_000, searched: 200 };
const OUTSIDE_BLOCK = /^<outside source="([^"\n]*)">\n/gm;

/** The bounded tail of the conversation that a command has asked for. */
export function historyFor(
  entry: Entry,
  catalogue: Catalogue,
  conversation: Conversation,
): Message[] | undefined {
  if (entry.spec.history === 'messages') {
    return tailOf(conversation.messages, MESSAGES.count, MESSAGES.characters);
  }
  if (entry.spec.history === 'exchanges') return exchangesWith(entry, catalogue, conversation.earlier);
  return undefined;
}

export function tailOf(messages: readonly Message[], count: number, characters: number): Message[] {
  // Copied, since a part of a string keeps the whole of it in memory.
  return structuredClone(
    messages.slice(-count).map(({ role, content }) => ({ role, content: shorten(content, characters) })),
  );
}

function exchangesWith(entry: Entry, catalogue: Catalogue, earlier: readonly Message[]): Message[] {
  const recent = earlier.slice(-EXCHANGES.searched);
  const kept: Message[] = [];
  let room = EXCHANGES.characters;
  for (let index = recent.length - 2; index >= 0; index--) {
    for (const exchange of exchangesIn(recent[index]!, recent[index + 1]!, entry, catalogue).reverse()) {
      const messages = tailOf(exchange, 2, EXCHANGES.characters / 3);
      room -= messages[0]!.content.length + messages[1]!.content.length;
      if (room < 0 || kept.length >= EXCHANGES.count * 2) return kept;
      kept.unshift(...messages);
    }
  }
  return kept;
}

function exchangesIn(message: Message, reply: Message, entry: Entry, catalogue: Catalogue): Message[][] {
  if (
    message.role !== 'user' ||
    reply.role !== 'assistant' ||
    message.content.length > EXCHANGES.characters
  ) {
    return [];
  }
  const interpretation = catalogue.interpret(message.content);
  if (interpretation.kind !== 'commands') return [];

  const { commands } = interpretation;
  const questions = commands.filter((command) => catalogue.find(command) === entry);
  const answers =
    questions.length > 0 ? answersIn(reply.content, commands.length === 1 ? '' : entry.environment) : [];
  return questions.slice(0, answers.length).map(({ text }, index) => [
    { role: 'user', content: text },
    { role: 'assistant', content: answers[index]! },
  ]);
}

/** The outside passages from a source. A screen that has no frame is the answer itself, unless it is a failure. */
function answersIn(screen: string, source: string): string[] {
  const blocks = [...screen.matchAll(OUTSIDE_BLOCK)]
    .slice(0, EXCHANGES.count)
    .filter((block) => block[1]!.startsWith(source));
  if (blocks.length > 0) {
    return blocks.map((block) => screen.slice(block.index + block[0].length).split('\n</outside>', 1)[0]!);
  }
  const isAnswer =
    !source && screen.trim() && !screen.startsWith(HEADER) && !/^(Error|Denied|Pending):/.test(screen);
  return isAnswer ? [screen] : [];
}
