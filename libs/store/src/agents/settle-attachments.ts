import { type Expression, sql, type SqlBool } from 'kysely';
import { BlobRepository } from '../blobs/blob.repository';
import { contains } from '../contains';
import type { Database, Dialect } from '../database';
import type { MessageContent } from '../inbox/inbox.tables';
import { writeTogether } from '../write-together';
import { keysOf } from './own-tables';

/** As the triggers of migration 0008 count it. */
const BYTES_PER_BLOB = 100;
const MESSAGES_AT_ONCE = 50;

interface Leaver {
  accountId: string;
  /** Whether a row's `agent_id` is that of the agent that is being deleted. */
  isOwn: Expression<SqlBool>;
}

/**
 * A message's file is a blob of its sender, who may have sent it to several agents of the key. So the files that the
 * agent has sent pass to a recipient, and those that it has received go unless another agent has them too.
 */
export async function settleAttachments(db: Database, dialect: Dialect, { accountId, isOwn }: Leaver) {
  const received = new Set<string>();
  for await (const { blobId } of attachments(db, isOwn)) received.add(blobId);
  const blobs = await db.selectFrom('blobs').select('id').where(isOwn).execute();
  const own = new Set(blobs.map(({ id }) => id));
  if (received.size + own.size === 0) return;

  const ofOthers = sql<SqlBool>`agent_id in (select id from agents where account_id = ${accountId}) and not (${isOwn})`;
  for await (const { blobId, agentId } of attachments(db, ofOthers)) {
    received.delete(blobId);
    if (!own.delete(blobId)) continue;
    // No trigger counts a change of owner.
    await writeTogether(
      db,
      dialect,
      db
        .updateTable('blobs')
        .set({ agent_id: agentId })
        .where('id', '=', blobId)
        .where(isOwn)
        .returning('size'),
      sql`update storage set bytes = bytes + (select size from written) + ${sql.lit(BYTES_PER_BLOB)}
        where agent_id = ${agentId} and exists (select 1 from written)`,
    );
  }
  for (const id of received) await new BlobRepository(db).remove(id);
}

async function* attachments(db: Database, owner: Expression<SqlBool>) {
  const condition = sql<SqlBool>`${owner} and ${contains('content', '"file":{')}`;
  for await (const ids of keysOf<number>(
    db,
    { table: 'inbox_messages', key: 'id', condition },
    MESSAGES_AT_ONCE,
  )) {
    const messages = db.selectFrom('inbox_messages').select(['agent_id', 'content']).where('id', 'in', ids);
    for (const { agent_id: agentId, content } of await messages.execute()) {
      yield { agentId, blobId: (JSON.parse(content) as MessageContent).file!.id };
    }
  }
}
