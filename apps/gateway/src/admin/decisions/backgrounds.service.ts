import { Injectable } from '@nestjs/common';
import type { Background } from '@world/admin-api';
import { type Approval, AuditTrail, type Question } from '@world/os';
import { Store } from '@world/store';
import { entryOf } from '../audit/audit-entry';

const EARLIER_COMMANDS = 10;

/** Finds what led to an approval or a question. */
@Injectable()
export class BackgroundsService {
  constructor(
    private readonly store: Store,
    private readonly audit: AuditTrail,
  ) {}

  async of({ id, agent, createdAt }: Approval | Question): Promise<Background> {
    const [runId, latest] = await Promise.all([
      this.store.jobs.runAwaiting(agent.id, id),
      this.audit.list({
        account: agent.account,
        agent: agent.name,
        kind: 'commands',
        until: createdAt,
        limit: EARLIER_COMMANDS,
      }),
    ]);
    // Reads are written in batches, so one can have a higher id than the write that followed it.
    const earlier = latest.sort((one, other) => one.at - other.at || one.id - other.id).map(entryOf);
    return { run_id: runId ?? null, earlier };
  }
}
