import { Injectable } from '@nestjs/common';
import type { Identity } from '@world/admin-api';
import { type Change, AuditTrail } from '@world/os';

/** Audits what operators change. */
@Injectable()
export class ChangeLog {
  constructor(private readonly audit: AuditTrail) {}

  /** The row is stored when this resolves, unless the database is away. */
  record(operator: Identity, change: Change): Promise<void> {
    return this.audit.addChange(operator.name, change);
  }
}
