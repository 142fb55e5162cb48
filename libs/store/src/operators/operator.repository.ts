import type { Database, Dialect } from '../database';

export interface OperatorTables {}

export class OperatorRepository {
  constructor(
    private readonly db: Database,
    private readonly dialect: Dialect,
  ) {}
}
