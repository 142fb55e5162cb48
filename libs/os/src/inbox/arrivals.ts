import { Injectable } from '@nestjs/common';
import { batched, repeat, within } from '@world/common';
import { type MessageState, Store } from '@world/store';

/** The messages that end a wait: those of which the agent has seen at most a notice. */
export const UNSEEN: MessageState[] = ['new', 'announced', 'taken'];
const POLL_EVERY_MS = 250;

/** Looks for the messages of all the agents that wait in this process at once, so that none polls by itself. */
@Injectable()
export class Arrivals {
  private readonly waiters = new Map<string, Set<(hasArrived: true) => void>>();
  private stopPolling?: () => void;
  private readonly hasUnseen = batched(async (agentIds: readonly string[]) => {
    const counts = await this.store.messages.count(agentIds, UNSEEN);
    return agentIds.map((id) => counts.has(id));
  });

  constructor(private readonly store: Store) {}

  isAwaitedBy(agentId: string): boolean {
    return this.waiters.has(agentId);
  }

  /** Whether the agent has an unseen message by then. It looks at least once. */
  async until(agentId: string, time: number, signal: AbortSignal): Promise<boolean> {
    let tell!: (hasArrived: true) => void;
    const arrival = new Promise<true>((resolve) => (tell = resolve));
    const waiters = this.waiters.get(agentId) ?? new Set();
    this.waiters.set(agentId, waiters.add(tell));
    // In an outage the waits go on, and a later poll finds their messages.
    this.stopPolling ??= repeat(
      POLL_EVERY_MS,
      () => this.poll(),
      () => {},
    );
    try {
      if (await this.hasUnseen(agentId)) return true;
      return time > Date.now() && (await within(time - Date.now(), arrival, signal)) === true;
    } finally {
      waiters.delete(tell);
      if (waiters.size === 0) this.waiters.delete(agentId);
      if (this.waiters.size === 0) this.stopPolling = void this.stopPolling?.();
    }
  }

  /** Wakes the agent's waits in this process now, without waiting for the next poll. */
  notify(agentId: string): void {
    for (const tell of this.waiters.get(agentId) ?? []) tell(true);
  }

  private async poll(): Promise<void> {
    const look = async (agentId: string) => (await this.hasUnseen(agentId)) && this.notify(agentId);
    await Promise.all([...this.waiters.keys()].map(look));
  }
}
