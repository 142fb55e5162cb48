import type { Database, Dialect } from '../database';

export interface WebhookTables {}

export class WebhookRepository {
  constructor(
    private readonly db: Database,
    private readonly dialect: Dialect,
  ) {}
}
