import { Injectable } from '@nestjs/common';
import { DAY_MS, MINUTE_MS } from '@world/common';
import type { Agent, Message } from '@world/sdk';
import { Store } from '@world/store';
import { createHash, hash, randomUUID } from 'node:crypto';
import { type JobRecord, Ledger } from '../lifecycle';
import { Refusal } from '../policy';
import type { TurnRequest } from './turn-request';

const RETRY_WINDOW_MS = 15 * MINUTE_MS;
const IDEMPOTENCY_WINDOW_MS = DAY_MS;

type Attempt = Pick<TurnRequest, 'idempotencyKey' | 'isRetry' | 'durable'> & {
  conversation: { messages: readonly Message[] };
};

/** What a request shares with its resends. */
export interface IdempotencyRecord {
  /** The key of the command at this place in the message. */
  keyOf(index: number): string;
  /** The jobs that earlier attempts began, by their place. */
  findEarlier(count: number): Promise<(JobRecord | undefined)[]>;
}

/** Recognises a request that its client has sent before. */
@Injectable()
export class IdempotencyService {
  constructor(
    private readonly store: Store,
    private readonly ledger: Ledger,
  ) {}

  /** `arrivedAt` orders attempts, so that one that stood still in a frozen gateway cannot displace its own resend. */
  async begin(agent: Agent, request: Attempt, arrivedAt: number): Promise<IdempotencyRecord> {
    const { idempotencyKey, isRetry, durable, conversation } = request;
    if (durable) return this.recordOf(durable.id, durable.isResend);
    const fingerprint = fingerprintOf(agent, conversation.messages);
    const fresh = {
      id: randomUUID(),
      fingerprint,
      request_key: idempotencyKey ? hash('sha256', `${agent.id}\n${idempotencyKey}`) : fingerprint,
      expires_at: arrivedAt + (idempotencyKey ? IDEMPOTENCY_WINDOW_MS : RETRY_WINDOW_MS),
    };
    const isMarked = idempotencyKey || isRetry;
    if (!isMarked) await this.store.attempts.replace(fresh);
    const latest = isMarked ? await this.store.attempts.joinOrBegin(fresh) : fresh;
    if (latest.fingerprint !== fingerprint) {
      const problem = 'This Idempotency-Key was already used with other messages, or another file.';
      throw new Refusal('invalid', 'idempotency_key_reused', problem);
    }
    return this.recordOf(latest.id, latest.id !== fresh.id);
  }

  recordOf(attemptId: string, isResend: boolean): IdempotencyRecord {
    const keyOf = (index: number) => `${attemptId}:${index}`;
    const find = async (_: unknown, index: number) =>
      (await this.ledger.findRepeat({ request: keyOf(index) }))?.of;
    const findEarlier = (length: number) => Promise.all(isResend ? Array.from({ length }, find) : []);
    return { keyOf, findEarlier };
  }
}

function fingerprintOf(agent: Agent, messages: readonly Message[]): string {
  const digest = createHash('sha256').update(agent.id);
  for (const { role, content } of messages) digest.update(`\n${role} ${content.length}\n`).update(content);
  return digest.digest('hex');
}
