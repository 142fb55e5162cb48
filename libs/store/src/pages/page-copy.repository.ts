import { sql } from 'kysely';
import { hash } from 'node:crypto';
import type { Database } from '../database';

export interface PageCopyLimits {
  keptMs: number;
  /** Past either of these, a key's oldest copies go. */
  bytesPerKey: number;
  copiesPerKey: number;
}

interface Owner {
  id: string;
  account: string;
}

/** The most that one statement deletes, so that it does not hold up others. */
const DELETED_AT_ONCE = 50;

/** A hash, since an address may be long and may hold a password. */
const idOf = (agent: Owner, name: string) => hash('sha256', `${agent.id}\n${name}`);

/**
 * The web pages that agents have open. They have limits of their own and do not count towards a key's storage,
 * since reading must never be the reason that a write is refused.
 */
export class PageCopyRepository {
  constructor(private readonly db: Database) {}

  /** Replaces the agent's copy of this name. */
  async put(agent: Owner, name: string, bytes: Buffer, limits: PageCopyLimits): Promise<void> {
    const id = idOf(agent, name);
    await this.db
      .insertInto('page_copies')
      .values({
        id,
        agent_id: agent.id,
        account: agent.account,
        size: bytes.length,
        expires_at: Date.now() + limits.keptMs,
        bytes,
      })
      .onConflict((conflict) =>
        conflict.column('id').doUpdateSet((eb) => ({
          size: eb.ref('excluded.size'),
          expires_at: eb.ref('excluded.expires_at'),
          bytes: eb.ref('excluded.bytes'),
        })),
      )
      .execute();
    await sql`delete from page_copies where id in (
      select id from (
        select id, sum(size) over newest as total, count(*) over newest as place
        from page_copies where account = ${agent.account}
        window newest as (order by expires_at desc, id = ${id} desc rows unbounded preceding)
      ) as ranked where total > ${limits.bytesPerKey} or place > ${limits.copiesPerKey})`.execute(this.db);
  }

  /** An expired copy is not found. */
  async find(agent: Owner, name: string): Promise<Buffer | undefined> {
    const row = await this.db
      .selectFrom('page_copies')
      .select('bytes')
      .where('id', '=', idOf(agent, name))
      .where('expires_at', '>', Date.now())
      .executeTakeFirst();
    return row?.bytes;
  }

  /** Deletes some of the expired copies, and says whether more may be left. */
  async prune(): Promise<boolean> {
    const expired = this.db.selectFrom('page_copies').select('id').where('expires_at', '<=', Date.now());
    const { numDeletedRows } = await this.db
      .deleteFrom('page_copies')
      .where('id', 'in', expired.limit(DELETED_AT_ONCE))
      // It may have been opened again meanwhile.
      .where('expires_at', '<=', Date.now())
      .executeTakeFirstOrThrow();
    return Number(numDeletedRows) === DELETED_AT_ONCE;
  }
}
