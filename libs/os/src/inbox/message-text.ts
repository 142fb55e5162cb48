import { formatSize, formatTime, head, oneLine, type Redactor } from '@world/common';
import { aside, outside, PAGE_CHARACTERS, type Passage } from '@world/sdk';
import type { InboxMessage } from '@world/store';

/** More than this many are not shown at once, however short. */
export const MESSAGES_PER_SCREEN = 20;
/** Leaves room for the title of a message that fills a screen by itself. */
const LONGEST_SHOWN = PAGE_CHARACTERS - 500;
/** Stands for the markers around each message. */
const FRAME_CHARACTERS = 50;

const quoted = (text = '') => JSON.stringify(oneLine(text, 100));

export function originOf({ kind, from, about, sourceId }: InboxMessage): string {
  return {
    agent: `from agent ${quoted(from)}`,
    operator: 'from an operator',
    answer: `an operator's answer to ${quoted(about)}`,
    reminder: 'your reminder',
    mention: `a mention by @${from} in post ${sourceId}`,
    change: `a change seen by watch ${sourceId} (${about})`,
    stopped: `watch ${sourceId} has stopped (${about})`,
  }[kind];
}

export function showMessage(message: InboxMessage, { hasCommands = true, limit = Infinity } = {}): Passage[] {
  const { id, text, file, createdAt } = message;
  const offer = (action: string) => (hasCommands ? ` (inbox ${action} ${id})` : '');
  const remarks = [
    text.length > limit && `It goes on${offer('read')}.`,
    file && `It has the file ${quoted(file.name)}, ${formatSize(file.size)}${offer('save')}.`,
  ].filter(Boolean);
  return [
    aside(`Message ${id}, ${formatTime(createdAt)}, ${originOf(message)}:\n`),
    outside('inbox', `${head(text, limit)}\n`),
    ...remarks.map((remark) => aside(`${remark}\n`)),
  ];
}

export function saveHints(messages: readonly InboxMessage[]): string[] {
  return messages.filter(({ file }) => file).map(({ id }) => `inbox save ${id}`);
}

/** As many of these as fit a screen, and at least the first. It hides secrets, since this is often no command's output. */
export function showMessages(
  messages: readonly InboxMessage[],
  redactor: Redactor,
  hasCommands = true,
): { ids: number[]; output: Passage[]; hints: string[] } {
  const [ids, output]: [number[], Passage[]] = [[], []];
  let length = 0;
  for (const message of messages.slice(0, MESSAGES_PER_SCREEN)) {
    const passages = showMessage(
      { ...message, text: redactor.hide(message.text) },
      { hasCommands, limit: LONGEST_SHOWN },
    );
    length += passages.reduce((sum, { text }) => sum + text.length, FRAME_CHARACTERS);
    if (ids.length > 0 && length > PAGE_CHARACTERS) break;
    ids.push(message.id);
    output.push(...passages);
  }
  if (ids.length < messages.length) output.push(aside('More messages are waiting.\n'));
  return { ids, output, hints: saveHints(messages.slice(0, ids.length)) };
}
