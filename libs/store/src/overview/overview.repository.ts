import type { Database, Dialect } from '../database';

export class OverviewRepository {
  constructor(
    private readonly db: Database,
    private readonly dialect: Dialect,
  ) {}
}
