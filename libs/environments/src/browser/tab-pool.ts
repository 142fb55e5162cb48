import { type Browser, Tab } from '@world/browser';
import { formatDuration, KeyedLock } from '@world/common';
import type { Settings } from '@world/config';
import { aside, CommandError, type OsContext } from '@world/sdk';
import type { BrowserProfileChanges, Store } from '@world/store';
import { chooseEvicted, GRACE_MS, type TabUse } from './eviction';
import { lossNotice, noTab } from './failures';
import { Profile } from './profile';

const WORKER_STOPPED = 'its worker stopped';

interface Slot extends TabUse {
  agentId: string;
  /** Unset while it opens. */
  open?: { tab: Tab; profile: Profile; unpin: () => Promise<void> };
  idleTimer?: NodeJS.Timeout;
}

interface Purpose {
  /** It opens a tab if the agent has none. */
  opens?: boolean;
  /** Whether a command on the page awaits approval from now on. Default: as before. */
  isReviewed?: boolean;
}

/** The tabs on one worker: one for each agent, a limited number, each for a limited idle time. */
export class TabPool {
  private readonly slots = new Map<string, Slot>();
  /** An agent's commands come one at a time, but its tab may also be closed between them. */
  private readonly lock = new KeyedLock();

  constructor(
    private readonly browser: Browser,
    private readonly settings: Settings,
    private readonly store: Store,
  ) {}

  /** The profile is saved before this ends, so no reference is shown that a later tab could use again. */
  use<Value>(context: OsContext, purpose: Purpose, work: (tab: Tab) => Promise<Value>): Promise<Value> {
    return this.lock.run(context.agent.id, async () => {
      context.signal.throwIfAborted();
      const slot = await this.slotOf(context, purpose);
      const { tab, profile } = slot.open!;
      try {
        const value = await work(tab);
        slot.isReviewed = purpose.isReviewed ?? slot.isReviewed;
        return value;
      } finally {
        this.rest(slot);
        const notice = await profile.save(tab);
        if (notice) context.write(aside(`${notice}\n`));
      }
    });
  }

  /** Closes the agent's tab once `last` has run on it. Gives nothing if it had none. */
  close<Value>(
    agentId: string,
    forget: boolean,
    last: (tab: Tab) => Promise<Value>,
  ): Promise<Value | undefined> {
    return this.lock.run(agentId, async () => {
      const slot = this.slots.get(agentId);
      const value = slot && (await last(slot.open!.tab));
      if (slot) await this.end(slot);
      const forgotten = forget && { storage_state: null };
      await this.store.browserProfiles.change(agentId, { tab_id: null, url: null, loss: null, ...forgotten });
      return value;
    });
  }

  async closeAll(): Promise<void> {
    await Promise.all([...this.slots.values()].map((slot) => this.lose(slot, WORKER_STOPPED)));
  }

  private async slotOf(context: OsContext, { opens }: Purpose): Promise<Slot> {
    const { id } = context.agent;
    const own = this.slots.get(id);
    if (own) this.wake(own);
    const last = await this.store.browserProfiles.findTab(id).finally(() => own && this.rest(own));
    if (own && own.open!.profile.tabId === last?.tab_id) return this.wake(own);
    // This worker was taken for gone, and the agent has moved on.
    if (own) await this.end(own);

    if (last?.loss) {
      await this.store.browserProfiles.change(id, { loss: null });
      context.write(aside(`${lossNotice(last.loss)}\n`));
    }
    if (!opens) throw noTab(last?.url);
    return this.open(context);
  }

  private async open(context: OsContext): Promise<Slot> {
    const { agent, signal } = context;
    const { browser, shell, redactor } = this.settings;
    const slot: Slot = { agentId: agent.id, account: agent.account, isReviewed: false };
    const freeing = this.makeRoom(agent.account);
    this.slots.set(agent.id, slot);
    let tab: Tab | undefined;
    try {
      await freeing;
      const profile = await Profile.claim(this.store.browserProfiles, agent.id);
      tab = await Tab.open(this.browser, {
        ...profile.start,
        account: agent.account,
        timeoutMs: browser.timeoutSeconds * 1000,
        maxDownloadBytes: shell.fileMb * 2 ** 20,
        hide: (text) => redactor.hide(text),
        signal,
        onLost: (reason) => void this.lose(slot, reason),
      });
      slot.open = { tab, profile, unpin: await context.pin(lossNotice(WORKER_STOPPED)) };
      return slot;
    } catch (error) {
      this.slots.delete(agent.id);
      await tab?.close();
      throw error;
    }
  }

  /** The room is there at once, so that two agents never count on the same. */
  private makeRoom(account: string): Promise<void> | undefined {
    const { maxTabs, idleSeconds } = this.settings.browser;
    if (this.slots.size < maxTabs) return undefined;
    const evicted = chooseEvicted([...this.slots.values()], account, idleSeconds * 1000);
    if (!evicted) {
      const advice = `One that goes unused for ${formatDuration(GRACE_MS)} gives way, so try again shortly.`;
      throw new CommandError(`All ${maxTabs} tabs of this worker are in use (BROWSER_MAX_TABS). ${advice}`, {
        code: 'no_room',
      });
    }
    this.slots.delete(evicted.agentId);
    return this.lose(evicted, 'another agent needed its place (BROWSER_MAX_TABS)');
  }

  private wake(slot: Slot): Slot {
    clearTimeout(slot.idleTimer);
    slot.idleSince = undefined;
    return slot;
  }

  private rest(slot: Slot, since = Date.now()): void {
    clearTimeout(slot.idleTimer);
    slot.idleSince = since;
    slot.idleTimer = setTimeout(
      () => void this.expire(slot, since),
      this.settings.browser.idleSeconds * 1000,
    ).unref();
  }

  /** An operator may take hours, and an approved click needs the very page that was reviewed. */
  private async expire(slot: Slot, since: number): Promise<void> {
    const isAwaited = slot.isReviewed && (await this.store.jobs.hasHeld(slot.agentId).catch(() => true));
    if (slot.idleSince !== since || !slot.open) return;
    if (isAwaited) return this.rest(slot, since);
    const idle = formatDuration(this.settings.browser.idleSeconds * 1000);
    await this.lose(slot, `it was not used for ${idle} (BROWSER_IDLE_SECONDS)`);
  }

  /** Never rejects. The agent's next command is told `reason`. */
  private lose(slot: Slot, reason: string): Promise<void> {
    return this.lock.run(slot.agentId, () => this.end(slot, reason)).catch(() => {});
  }

  private async end(slot: Slot, loss?: string): Promise<void> {
    const { open } = this.wake(slot);
    if (!open) return;
    slot.open = undefined;
    if (this.slots.get(slot.agentId) === slot) this.slots.delete(slot.agentId);
    const ending: BrowserProfileChanges = { tab_id: null, loss: loss ?? null };
    try {
      await open.profile.save(open.tab, ending);
    } finally {
      await open.tab.close();
      await open.unpin();
    }
  }
}
