import type { Generated } from 'kysely';
import type { BlobRef } from '../blobs/blob.tables';

export type MessageKind = 'agent' | 'operator' | 'answer' | 'reminder' | 'mention' | 'change' | 'stopped';

/**
 * How much its agent knows of it. `announced`: a line on a screen has said that it is there. `taken`: it is in the
 * outcome of a job, which the agent has yet to look at. `listed`: its beginning has been shown.
 */
export type MessageState = 'new' | 'announced' | 'taken' | 'listed' | 'read';

export interface MessageContent {
  text: string;
  /** The name or the handle of the agent that wrote it. */
  from?: string;
  /** The beginning of the question that it answers, or of the command that is watched. */
  about?: string;
  file?: BlobRef & { name: string };
}

export interface InboxMessage extends MessageContent {
  id: number;
  kind: MessageKind;
  /** The id of the post, the question or the plan that it comes from. */
  sourceId: string | null;
  state: MessageState;
  createdAt: number;
}

/** Messages between hosted agents, each of which followed from the one before. */
export interface Chain {
  hops: number;
  /** When the first was sent. */
  since: number;
}

export interface PlanRow {
  /** Also the id of its timer. */
  id: string;
  account_id: string;
  agent_id: string;
  /** JSON: the reminder or the watch. */
  content: string;
  due_at: number;
  /** JSON: what a watch saw last. */
  seen: string | null;
  /** How many of a watch's runs have failed in a row. */
  failures: number;
}

export interface InboxTables {
  inbox_messages: {
    id: Generated<number>;
    agent_id: string;
    kind: MessageKind;
    source_id: string | null;
    /** JSON. */
    content: string;
    state: MessageState;
    created_at: number;
  };
  /** The chain of the latest message that each agent has received. */
  inbox_chains: Chain & { agent_id: string };
  inbox_plans: PlanRow;
}
