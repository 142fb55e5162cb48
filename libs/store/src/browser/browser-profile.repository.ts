import type { Database } from '../database';
import type { BrowserProfileRow } from './browser-profile.tables';

export type BrowserProfileChanges = Partial<Omit<BrowserProfileRow, 'agent_id'>>;

/** What outlasts an agent's browser tab. */
export class BrowserProfileRepository {
  constructor(private readonly db: Database) {}

  /** Without the cookies, which may be large. */
  findTab(agentId: string): Promise<Pick<BrowserProfileRow, 'tab_id' | 'url' | 'loss'> | undefined> {
    const profiles = this.db.selectFrom('browser_profiles').select(['tab_id', 'url', 'loss']);
    return profiles.where('agent_id', '=', agentId).executeTakeFirst();
  }

  /** Hands the profile to a new tab. An older one, on a worker that was taken for gone, can then no longer change it. */
  claim(agentId: string, tabId: string): Promise<BrowserProfileRow> {
    const claimed = { tab_id: tabId, loss: null };
    return this.db
      .insertInto('browser_profiles')
      .values({ ...claimed, agent_id: agentId, storage_state: null, next_ref: 1, url: null })
      .onConflict((conflict) => conflict.column('agent_id').doUpdateSet(claimed))
      .returningAll()
      .executeTakeFirstOrThrow();
  }

  /** With a `tabId`, only if the profile is still that tab's. */
  async change(agentId: string, changes: BrowserProfileChanges, tabId?: string): Promise<void> {
    await this.db
      .updateTable('browser_profiles')
      .set(changes)
      .where((eb) => eb.and({ agent_id: agentId, ...(tabId && { tab_id: tabId }) }))
      .execute();
  }
}
