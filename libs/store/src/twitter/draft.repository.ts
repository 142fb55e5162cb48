import type { Database } from '../database';

export interface DraftContent {
  text: string;
  replyTo?: string;
  mediaUrl?: string;
}

export interface Draft extends DraftContent {
  id: number;
}

/** Each agent's unsent posts. A draft never changes and its id is never reused, so what is approved is what is sent. */
export class DraftRepository {
  constructor(private readonly db: Database) {}

  async add(agentId: string, content: DraftContent): Promise<number> {
    const { id } = await this.db
      .insertInto('drafts')
      .values({ agent_id: agentId, content: JSON.stringify(content) })
      .returning('id')
      .executeTakeFirstOrThrow();
    return id;
  }

  async find(agentId: string, id: number): Promise<Draft | undefined> {
    const row = await this.of(agentId).where('id', '=', id).executeTakeFirst();
    return row && toDraft(row);
  }

  /** Newest first. */
  async list(agentId: string, { limit, before }: { limit: number; before?: number }): Promise<Draft[]> {
    const rows = await this.of(agentId)
      .$if(before !== undefined, (query) => query.where('id', '<', before!))
      .orderBy('id', 'desc')
      .limit(limit)
      .execute();
    return rows.map(toDraft);
  }

  async remove(agentId: string, id: number): Promise<void> {
    await this.db.deleteFrom('drafts').where('agent_id', '=', agentId).where('id', '=', id).execute();
  }

  private of(agentId: string) {
    return this.db.selectFrom('drafts').select(['id', 'content']).where('agent_id', '=', agentId);
  }
}

function toDraft({ id, content }: { id: number; content: string }): Draft {
  return { id, ...(JSON.parse(content) as DraftContent) };
}
