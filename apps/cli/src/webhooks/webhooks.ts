import { type CreatedWebhook, type Delivery, EVENT_TYPES, type Page, type Webhook } from '@world/admin-api';
import { sleep } from '@world/common';
import { connect } from '../connect';
import { printError, printJson, printLines, printTable, shortTime } from '../output/print';

/** Longer than an attempt may take. */
const TEST_WAIT_MS = 15_000;
const POLL_MS = 200;

export interface ListOptions {
  json?: boolean;
  after?: string;
}

const pathOf = (id: string) => `/admin/webhooks/${encodeURIComponent(id)}`;

export async function list(json?: boolean): Promise<void> {
  const reply = await connect('admin').request<Page<Webhook>>('get', '/admin/webhooks');
  if (json) return printJson(reply);
  if (!reply.data[0]) return printLines(['There is no webhook. Add one with: world webhooks add <url>']);
  printTable(
    ['ID', 'EVENTS', 'RETRYING', 'FAILED', 'URL'],
    reply.data.map(({ id, events, retrying, failed, url }) => [
      id,
      events.length === EVENT_TYPES.length ? 'all' : events.join(','),
      String(retrying),
      String(failed),
      url,
    ]),
  );
  warnOfProblem(reply.data[0]);
}

export async function add(url: string, events?: string[], json?: boolean): Promise<void> {
  const webhook = await connect('admin').request<CreatedWebhook>('post', '/admin/webhooks', {
    body: { url, events },
  });
  const { id, secret } = webhook;
  if (json) return printJson(webhook);
  printLines([`Added ${id}. Its secret is shown only now:`, secret, '', `Next: world webhooks test ${id}`]);
  warnOfProblem(webhook);
}

export async function remove(id: string): Promise<void> {
  await connect('admin').request('delete', pathOf(id));
  printLines([`Removed ${id}.`]);
}

export async function test(id: string): Promise<void> {
  const sent = await connect('admin').request<Delivery>('post', `${pathOf(id)}/test`);
  const { status, error } = await firstAttemptOf(id, sent);
  if (status === 'delivered') return printLines([`Delivered ${sent.id}.`]);
  throw new Error(`${error ?? 'It has not been sent yet.'} Follow it with: world webhooks deliveries ${id}`);
}

export async function deliveries(id: string, { json, after }: ListOptions): Promise<void> {
  const reply = await readDeliveries(id, after);
  if (json) return printJson(reply);
  if (reply.data.length === 0) return printLines(['There are no deliveries.']);
  printTable(
    ['ID', 'TIME (UTC)', 'TYPE', 'STATUS', 'ATTEMPTS', 'NEXT ATTEMPT', 'ERROR'],
    reply.data.map((delivery) => [
      delivery.id,
      shortTime(delivery.created_at),
      delivery.type,
      delivery.status,
      String(delivery.attempts),
      shortTime(delivery.next_attempt_at ?? ''),
      delivery.error ?? '',
    ]),
  );
  if (reply.has_more) {
    printLines(['', `More: world webhooks deliveries ${id} --after ${reply.data.at(-1)!.id}`]);
  }
}

async function firstAttemptOf(webhookId: string, delivery: Delivery): Promise<Delivery> {
  const deadline = Date.now() + TEST_WAIT_MS;
  while (delivery.attempts === 0 && !delivery.error && Date.now() < deadline) {
    await sleep(POLL_MS);
    delivery = (await readDeliveries(webhookId)).data.find(({ id }) => id === delivery.id) ?? delivery;
  }
  return delivery;
}

function readDeliveries(id: string, after?: string): Promise<Page<Delivery>> {
  return connect('admin').request('get', `${pathOf(id)}/deliveries`, {
    query: { after: after || undefined },
  });
}

function warnOfProblem({ problem }: Webhook): void {
  if (problem) printError(`Warning: ${problem}`);
}
