import type { Invocation, Outcome } from '@world/jobs';
import { textOf } from '@world/os';
import type { RunStep } from '@world/runs';
import type { AgentIdentity, MessageContent, Row } from '@world/store';
import { timeOf } from '../times';

// How each row reads in an export. What is stored as JSON is given as it is, so a field that is added is exported too.

const parse = <Value = object>(json: string | null | undefined) => JSON.parse(json ?? 'null') as Value;

export function agent(
  { id, key, name }: AgentIdentity,
  rules?: Pick<Row<'agents'>, 'paused' | 'spend'>,
  hosted?: Row<'hosted_agents'>,
) {
  const [spend, definition] = [parse(rules?.spend), parse(hosted?.definition)];
  return { id, key, name, paused: rules?.paused === 1, spend, definition, exported_at: timeOf(Date.now()) };
}

export function note({ number, text, created_at }: Row<'notes'>) {
  return { id: number, text: parse<string>(text), created_at: timeOf(created_at) };
}

export function variable({ name, value }: Row<'variables'>) {
  return { name, value: parse<string>(value) };
}

export function job(row: Row<'jobs'>) {
  const outcome = parse<Outcome | null>(row.outcome);
  return {
    id: row.id,
    command: parse<Invocation>(row.invocation).line,
    status: outcome?.status ?? row.state,
    output: outcome && textOf(outcome.output),
    reason: outcome?.reason,
    created_at: timeOf(row.created_at),
    ended_at: timeOf(row.ended_at),
  };
}

export function run(row: Row<'runs'>) {
  const { id, origin, status, input_tokens, output_tokens, usd } = row;
  const times = { created_at: timeOf(row.created_at), ended_at: timeOf(row.ended_at) };
  return {
    id,
    origin,
    status,
    ...parse(row.brief),
    ...parse(row.ending),
    input_tokens,
    output_tokens,
    usd,
    ...times,
  };
}

export function step(row: Row<'run_steps'>) {
  const stored = parse<RunStep>(row.step);
  return { ...stored, at: timeOf(stored.at) };
}

/** `path` is where its file is in the archive. */
export function message({ id, kind, content, state, created_at }: Row<'inbox_messages'>, path?: string) {
  const { file, ...said } = parse<MessageContent>(content);
  const attached = file && { name: file.name, size: file.size, ...(path ? { path } : { expired: true }) };
  return { id, kind, ...said, file: attached, read: state === 'read', created_at: timeOf(created_at) };
}

export function plan({ id, content, due_at, seen }: Row<'inbox_plans'>) {
  return { id, ...parse(content), due_at: timeOf(due_at), seen: parse(seen) };
}

export function draft({ id, content }: Row<'drafts'>) {
  return { id, ...parse(content) };
}

export function post(
  { id, text, media_url, reply_to, repost_of, created_at }: Row<'timeline_posts'>,
  author: string,
) {
  return {
    id,
    author,
    text: parse<string>(text),
    media_url,
    reply_to,
    repost_of,
    created_at: timeOf(created_at),
  };
}

/** Cookies and local storage would sign in whoever gets the archive, so only their sites are given. */
export function browser({ url, storage_state }: Row<'browser_profiles'>) {
  type State = { cookies: { domain: string }[]; origins: { origin: string }[] } | null;
  const { cookies = [], origins = [] } = parse<State>(storage_state) ?? {};
  return {
    last_url: url,
    cookies_for: [...new Set(cookies.map(({ domain }) => domain))],
    local_storage_for: origins.map(({ origin }) => origin),
  };
}
