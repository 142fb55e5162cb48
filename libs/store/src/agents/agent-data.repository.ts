import type { Database, Dialect } from '../database';

export class AgentDataRepository {
  constructor(
    private readonly db: Database,
    private readonly dialect: Dialect,
  ) {}
}
