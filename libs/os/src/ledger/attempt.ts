import type { Agent, Message } from '@world/sdk';
import type { Store } from '@world/store';
import { createHash, hash, randomUUID } from 'node:crypto';
import { Refusal } from '../refusal';

const RETRY_WINDOW_MS = 15 * 60_000;
const IDEMPOTENCY_WINDOW_MS = 24 * 3_600_000;

/** How a client marks a request that it may have sent before. */
export interface ResendMarks {
  idempotencyKey?: string;
  isRetry?: boolean;
}

export interface Attempt {
  /** Shared by a request and its resends. */
  id: string;
  isResend: boolean;
}

export async function resolveAttempt(
  store: Store,
  agent: Agent,
  messages: readonly Message[],
  marks: ResendMarks,
): Promise<Attempt> {
  const { idempotencyKey, isRetry } = marks;
  const fingerprint = fingerprintOf(agent, messages);
  const fresh = {
    id: randomUUID(),
    fingerprint,
    request_key: idempotencyKey ? hash('sha256', `${agent.id}\n${idempotencyKey}`) : fingerprint,
    expires_at: Date.now() + (idempotencyKey ? IDEMPOTENCY_WINDOW_MS : RETRY_WINDOW_MS),
  };
  if (!idempotencyKey && !isRetry) {
    await store.attempts.replace(fresh);
    return { id: fresh.id, isResend: false };
  }

  const latest = await store.attempts.joinOrBegin(fresh);
  if (latest.fingerprint !== fingerprint) {
    throw new Refusal(
      'invalid',
      'idempotency_key_reused',
      'This Idempotency-Key was already used with other messages.',
    );
  }
  return { id: latest.id, isResend: latest.id !== fresh.id };
}

function fingerprintOf(agent: Agent, messages: readonly Message[]): string {
  const digest = createHash('sha256').update(agent.id);
  for (const { role, content } of messages) digest.update(`\n${role} ${content.length}\n`).update(content);
  return digest.digest('hex');
}
