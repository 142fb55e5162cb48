import type { Database } from '../database';
import type { OperatorTables } from './operator.tables';

type SignInRow = OperatorTables['sign_ins'];

/** For each operator, and for the admin key. */
export const MOST_SIGN_INS = 1000;

/** Secrets that stand for an operator for a while, by their digests. */
export class SignInRepository {
  constructor(private readonly db: Database) {}

  /** Also deletes those that have expired or are too many, so the table needs no other upkeep. */
  async add(row: SignInRow): Promise<void> {
    const surplus = this.db
      .selectFrom('sign_ins')
      .select('digest')
      .where('operator_id', row.operator_id === null ? 'is' : '=', row.operator_id)
      .orderBy('expires_at', 'desc')
      .limit(MOST_SIGN_INS)
      .offset(MOST_SIGN_INS - 1);
    await this.db
      .deleteFrom('sign_ins')
      .where((eb) => eb('expires_at', '<=', Date.now()).or('digest', 'in', surplus))
      .execute();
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
