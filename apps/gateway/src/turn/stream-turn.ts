import type { TurnRequest, TurnResult, TurnService } from '@world/os';
import type { FastifyReply } from 'fastify';
import type { ApiError } from '../http/api-error';
import { toApiError } from '../http/error.filter';
import { EventStream } from '../http/event-stream';
import { HttpClient } from './http-client';

/** How a wire format tells each moment of a turn. */
export interface StreamFormat {
  begin: () => void;
  text: (text: string) => void;
  end: (result: TurnResult) => void;
  fail: (error: ApiError) => void;
}

/** Answers with server-sent events once the turn is accepted. Before that, a failure is an ordinary HTTP error. */
export async function streamTurn(
  turns: TurnService,
  turn: TurnRequest,
  reply: FastifyReply,
  formatOn: (events: EventStream) => StreamFormat,
): Promise<void> {
  const events = new EventStream(reply);
  const format = formatOn(events);
  const onAccepted = () => {
    events.open();
    format.begin();
  };
  try {
    format.end(await turns.run(turn, new HttpClient(reply, { onAccepted, onText: format.text })));
  } catch (error) {
    if (!events.isOpen) throw error;
    format.fail(toApiError(error, reply.request));
  } finally {
    events.end();
  }
}
