import type { Allowance, Spend } from './keys';
import type { Time } from './page';

export type Schedule = { cron: string; timezone?: string } | { every: string };

/** `GET /admin/agents/{id}`. The list takes `key`, `name`, `hosted`, and `search` for any part of a name. */
export interface Agent {
  id: string;
  key: string;
  /** Empty for a key's own agent. */
  name: string;
  hosted: boolean;
  paused: boolean;
  key_paused: boolean;
  instructions: string | null;
  model: string | null;
  task: string | null;
  schedule: Schedule | null;
  spend: Spend | null;
  allowances: Allowance[];
  next_run_at: Time | null;
  last_skipped: { at: Time | null; reason: string; detail: string } | null;
}

/** `GET /admin/schedules/preview`, with `cron` and `timezone`, or `every`: the next five firings. */
export interface Firings {
  data: Time[];
}

/** A row of `GET /admin/agents/{id}/notes`, newest first. It takes `search`. */
export interface Note {
  id: number;
  text: string;
  created_at: Time;
}

/** A row of `GET /admin/agents/{id}/messages`, newest first. Listing marks nothing as read. */
export interface Message {
  id: number;
  kind: 'agent' | 'operator' | 'answer' | 'reminder' | 'mention' | 'change' | 'stopped';
  from: string | null;
  about: string | null;
  text: string;
  /** The name of an attached file. */
  file: string | null;
  read: boolean;
  created_at: Time;
}

/** `POST /admin/agents/{id}/messages`, which takes `{text}`. */
export interface SentMessage {
  key: string;
  agent: string;
  agent_id: string;
  text: string;
}

/**
 * A row of `GET /admin/agents/{id}/files/{folder}/`. Without the last slash, the route gives a file's bytes as an
 * attachment, and `PUT` takes them.
 */
export interface WorkspaceEntry {
  name: string;
  type: 'file' | 'folder' | 'link' | 'other';
  size: number | null;
  modified: Time;
}

/** What `PUT /admin/agents/{id}/files/{path}` gives. `path` is as the agent sees it. */
export interface WrittenFile {
  status: 'ok';
  path: string;
  size: number;
}

/** What `DELETE /admin/agents/{id}` gives. `key` is null if the agent's key had been revoked. */
export interface DeletedAgent {
  id: string;
  key: string | null;
  name: string;
  deleted: true;
}
