import type { Role } from '@world/admin-api';
import { sql } from 'kysely';
import { randomUUID } from 'node:crypto';
import type { Database, Dialect } from '../database';
import { writeTogether } from '../write-together';
import { SignInRepository } from './sign-in.repository';
import type { OperatorRow } from './operator.tables';

const LOWER_NAME = sql<string>`lower(name)`;

/** The people who may use the admin routes, besides whoever holds the admin key. */
export class OperatorRepository {
  readonly signIns: SignInRepository;

  constructor(
    private readonly db: Database,
    private readonly dialect: Dialect,
  ) {
    this.signIns = new SignInRepository(db);
  }

  /** False if the name is taken, in any letter case. */
  async create(name: string, role: Role, tokenHash: string): Promise<boolean> {
    return !!(await this.db
      .insertInto('operators')
      .values({ id: randomUUID(), name, role, token_hash: tokenHash, created_at: Date.now() })
      .onConflict((conflict) => conflict.doNothing())
      .returning('id')
      .executeTakeFirst());
  }

  /** In the order of their names. */
  list({ after = '', limit }: { after?: string; limit: number }): Promise<OperatorRow[]> {
    return this.rows().where(LOWER_NAME, '>', after.toLowerCase()).orderBy(LOWER_NAME).limit(limit).execute();
  }

  byId(id: string): Promise<OperatorRow | undefined> {
    return this.rows().where('id', '=', id).executeTakeFirst();
  }

  byTokenHash(tokenHash: string): Promise<OperatorRow | undefined> {
    return this.rows().where('token_hash', '=', tokenHash).executeTakeFirst();
  }

  /** With their sign-ins. False if nobody has the name. */
  async remove(name: string): Promise<boolean> {
    const removed = await writeTogether(
      this.db,
      this.dialect,
      sql<{ id: string }>`delete from operators where name = ${name} returning id`,
      sql`delete from sign_ins where operator_id in (select id from written)`,
    );
    return removed.length > 0;
  }

  private rows() {
    return this.db.selectFrom('operators').select(['id', 'name', 'role', 'created_at']);
  }
}
