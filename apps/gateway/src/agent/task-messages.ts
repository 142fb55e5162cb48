import type { TaskMessage } from '@world/runs';
import { toMessage, type WireMessage } from '../turn/messages';

const LEFT_OUT = '[An attachment is left out here, since only text is passed on.]';

/** The items of a run's response have ids that lead back to the run. */
export const itemIdOf = (kind: 'msg' | 'rs', responseId: string) => `${kind}_${responseId}`;

export function toTaskMessage(wire: WireMessage): TaskMessage {
  const { role, content } = toMessage(wire);
  const { reference } = wire;
  if (typeof reference === 'string' && reference.startsWith('msg_')) {
    return { role, content, answerOf: reference.slice('msg_'.length) };
  }
  const parts = typeof wire.content === 'string' ? [] : (wire.content ?? []);
  const hasAttachment = parts.some((part) => part && typeof part === 'object' && part.text === undefined);
  return { role, content: hasAttachment ? `${content}\n${LEFT_OUT}`.trim() : content };
}
