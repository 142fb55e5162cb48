import { checkMessage, type WireMessage } from '../turn/messages';

/** A message, whose `type` clients often leave out, or any other kind of item. */
export interface InputItem extends Partial<WireMessage> {
  type?: unknown;
  id?: unknown;
}

/** What is wrong with a request's `input`, if anything. */
export function checkInput(input: unknown): string | undefined {
  if (typeof input === 'string') return undefined;
  if (!Array.isArray(input)) {
    return 'input must be the command, or a list with the command as its last user message';
  }
  const index = input.findIndex(checkItem);
  return index < 0 ? undefined : `input[${index}] ${checkItem(input[index])}`;
}

export function messagesIn(
  input: string | readonly InputItem[],
  instructions?: string | null,
): WireMessage[] {
  const messages: WireMessage[] = instructions ? [{ role: 'system', content: instructions }] : [];
  if (typeof input === 'string') return [...messages, { role: 'user', content: input }];
  for (const item of input) {
    const kind = kindOf(item);
    if (kind === 'message') messages.push(item as WireMessage);
    else if (kind === 'item_reference') messages.push({ role: 'assistant', reference: item.id });
  }
  return messages;
}

function checkItem(item: unknown): string | undefined {
  return kindOf(item ?? {}) === 'message' ? checkMessage(item) : undefined;
}

function kindOf({ type, role, id }: InputItem): unknown {
  return type ?? (role === undefined && id !== undefined ? 'item_reference' : 'message');
}
