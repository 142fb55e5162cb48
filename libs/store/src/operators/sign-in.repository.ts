import type { Database } from '../database';
import type { OperatorTables } from './operator.repository';

type SignInRow = OperatorTables['sign_ins'];

/** Secrets that stand for an operator for a while, by their digests. */
export class SignInRepository {
  constructor(private readonly db: Database) {}

  /** Also deletes those that have expired, so the table needs no other upkeep. */
  async add(row: SignInRow): Promise<void> {
    await this.db.deleteFrom('sign_ins').where('expires_at', '<=', Date.now()).execute();
    await this.db.insertInto('sign_ins').values(row).execute();
  }

  find(digest: string): Promise<SignInRow | undefined> {
    return this.db
      .selectFrom('sign_ins')
      .selectAll()
      .where('digest', '=', digest)
      .where('expires_at', '>', Date.now())
      .executeTakeFirst();
  }

  /** Finds one and deletes it. Of several who try at once, one gets it. */
  take(digest: string): Promise<SignInRow | undefined> {
    return this.db
      .deleteFrom('sign_ins')
      .where('digest', '=', digest)
      .where('expires_at', '>', Date.now())
      .returningAll()
      .executeTakeFirst();
  }
}
