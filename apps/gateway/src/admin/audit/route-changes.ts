import { oneLine } from '@world/common';
import type { Change } from '@world/os';

const QUOTED_CHARACTERS = 200;

/** A request to an admin route that has succeeded. */
export interface Call {
  /** The values in its path, in order. */
  params: string[];
  body: Record<string, unknown>;
  /** It may hold a secret, so a description takes only the fields that it names. */
  result: Record<string, unknown>;
}

type Description = (call: Call) => Change;

/** By method and path, with `:` for each value. A route under `/admin/agents/:` gets its key and agent from the interceptor. */
export const DESCRIPTIONS: Record<string, Description> = {
  'POST /admin/keys': ({ body: { name, ...rules } }) => ofKey('create', 'Created', String(name), rules),
  'PATCH /admin/keys/:': ({ params: [name], body }) => ofKey('change', 'Changed', name, body),
  'POST /admin/keys/:/rotate': ({ params: [name] }) => ofKey('rotate', 'Rotated', name),
  'DELETE /admin/keys/:': ({ params: [name] }) => ofKey('revoke', 'Revoked', name),
  'POST /admin/pause': ({ body }) => ofPause('pause', body.hard ? 'Hard-paused' : 'Paused', body),
  'POST /admin/resume': ({ body }) => ofPause('resume', 'Resumed', body),

  'POST /admin/agents': ({ body: { key, name, ...fields } }) => ({
    action: 'agent.define',
    ran: `Defined the agent${listOf(fields)}`,
    key: String(key),
    agent: String(name),
  }),
  'PATCH /admin/agents/:': ({ body }) => ({
    action: 'agent.change',
    ran: `Changed the agent${listOf(body)}`,
  }),
  'DELETE /admin/agents/:': () => ({ action: 'agent.delete', ran: 'Deleted the agent and all its data' }),
  'GET /admin/agents/:/export': () => ({
    action: 'agent.export',
    ran: "Began an export of the agent's data",
  }),
  'POST /admin/agents/:/messages': ({ body }) => ({
    action: 'agent.message',
    ran: `Sent the message ${quoted(body.text)}`,
  }),
  'PUT /admin/agents/:/files/*': ({ params: [, path] }) => ({
    action: 'agent.upload',
    ran: `Uploaded the file ${path}`,
  }),
  'POST /admin/agents/:/runs': ({ body, result }) => ({
    action: 'run.start',
    ran: `Started ${String(result.id)} with the task ${quoted(body.task)}`,
  }),
  'POST /admin/runs/:/cancel': ({ params: [id], result }) => ({
    action: 'run.cancel',
    ran: `Cancelled ${id}`,
    key: String(result.key),
    agent: String(result.agent),
  }),

  'POST /admin/operators': ({ result }) => ({
    action: 'operator.create',
    ran: `Added the operator ${String(result.name)} as ${String(result.role)}`,
  }),
  'DELETE /admin/operators/:': ({ params: [name] }) => ({
    action: 'operator.remove',
    ran: `Removed the operator ${name}`,
  }),

  // The rest of a chat service's address is a secret.
  'POST /admin/webhooks': ({ result: { id, url, events } }) => ({
    action: 'webhook.create',
    ran: `Added the webhook ${String(id)} to ${new URL(String(url)).origin}${listOf({ events })}`,
  }),
  'DELETE /admin/webhooks/:': ({ params: [id] }) => ({
    action: 'webhook.remove',
    ran: `Removed the webhook ${id}`,
  }),
  'POST /admin/webhooks/:/test': ({ params: [id] }) => ({
    action: 'webhook.test',
    ran: `Sent a test to the webhook ${id}`,
  }),
  'POST /admin/webhooks/:/deliveries/:/retry': ({ params: [id, delivery] }) => ({
    action: 'webhook.retry',
    ran: `Retried the delivery ${delivery} to the webhook ${id}`,
  }),
};

export const WITHOUT_A_ROW = new Set([
  // These change nothing.
  'DELETE /admin/session',
  'POST /admin/session/codes',
  'POST /admin/doctor',
  // These name the operator on the command's own row.
  'POST /admin/approvals/:/approve',
  'POST /admin/approvals/:/reject',
  'POST /admin/questions/:/answer',
  'POST /admin/jobs/:/cancel',
  'POST /admin/terminal',
]);

function ofKey(action: string, verb: string, key: string | undefined, rules: object = {}): Change {
  return { action: `key.${action}`, ran: `${verb} the key ${key}${listOf(rules)}`, key };
}

function ofPause(action: string, verb: string, { key }: Call['body']): Change {
  return typeof key === 'string'
    ? { action, ran: `${verb} the key ${key}`, key }
    : { action, ran: `${verb} all keys` };
}

/** `: paused true, task "Read the news", spend cleared` */
function listOf(fields: object): string {
  const given = Object.entries(fields).filter(([, value]) => value !== undefined);
  const parts = given.map(([name, value]) => `${name} ${value === null ? 'cleared' : quoted(value)}`);
  return parts.length > 0 ? `: ${parts.join(', ')}` : '';
}

function quoted(value: unknown): string {
  return JSON.stringify(typeof value === 'string' ? oneLine(value, QUOTED_CHARACTERS) : value);
}
