import { Injectable } from '@nestjs/common';
import { batched } from '@world/common';
import { Refusal, Timers } from '@world/os';
import { Store } from '@world/store';
import { isDeepStrictEqual } from 'node:util';
import { type Definition, type Hosting, hostingOf } from './hosting';
import { nextFiring } from './schedule';

export const TRIGGERS_QUEUE = 'agent.triggers';

export interface HostedAgent extends Hosting {
  id: string;
  name: string;
  accountId: string;
  version: number;
}

export function requireTask({ schedule, task }: Definition): void {
  if (!schedule || task) return;
  throw new Refusal(
    'invalid',
    'task_missing',
    'A schedule needs a task, which each firing starts a run with.',
  );
}

/** Reads and writes hosted agents' definitions. Reads of one moment share a query. */
@Injectable()
export class DefinitionsService {
  private readonly rowOf = batched((ids: readonly string[]) => this.store.hostedAgents.find(ids));

  constructor(
    private readonly store: Store,
    private readonly timers: Timers,
  ) {}

  async find(id: string): Promise<HostedAgent | undefined> {
    const row = await this.rowOf(id);
    return row && { ...hostingOf(row), id, name: row.name, accountId: row.account_id, version: row.version };
  }

  /**
   * Gives a registered agent the definition that `change` makes of its old one, unless that is nothing. A schedule that
   * stays the same keeps its next firing. Messages that wait for another try get it now, since the cause may be mended.
   */
  async define(
    { id, accountId }: Pick<HostedAgent, 'id' | 'accountId'>,
    change: (old?: Definition) => Definition | undefined,
  ): Promise<void> {
    const old = await this.find(id);
    const definition = change(old?.definition);
    if (!definition) return;
    requireTask(definition);

    const { schedule } = definition;
    const state = { ...old?.state, delivery: undefined };
    if (!isDeepStrictEqual(schedule, old?.definition.schedule)) {
      state.fireAt = schedule && nextFiring(schedule, Date.now());
    }
    const row = {
      agent_id: id,
      account_id: accountId,
      definition: JSON.stringify(definition),
      state: JSON.stringify(state),
      version: (old?.version ?? 0) + 1,
    };
    // If another change came first, this one is made again on top of it.
    const isSaved = await this.store.hostedAgents.save(row, TRIGGERS_QUEUE);
    if (!isSaved) return this.define({ id, accountId }, change);
    this.timers.hurry({ queue: TRIGGERS_QUEUE, accountId });
  }

  /** Forgets that runs have left the agent's messages unread, so that the next message starts one at once. */
  async resetDelivery(id: string): Promise<void> {
    const hosted = await this.find(id);
    if (!hosted?.state.delivery) return;
    const isSaved = await this.saveState({ ...hosted, state: { ...hosted.state, delivery: undefined } });
    if (!isSaved) await this.resetDelivery(id);
  }

  /** False if the agent has changed since it was read. */
  saveState({ id, state, version }: HostedAgent): Promise<boolean> {
    const row = { agent_id: id, state: JSON.stringify(state), version: version + 1 };
    return this.store.hostedAgents.saveState(row);
  }

  /** Stops hosting it. Its data stays, and so does a run that is under way. */
  remove(id: string): Promise<void> {
    return this.store.hostedAgents.remove(id);
  }
}
