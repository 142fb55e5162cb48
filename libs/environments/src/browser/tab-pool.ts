import { type Browser, Tab } from '@world/browser';
import { formatDuration, KeyedLock, MB } from '@world/common';
import type { Settings } from '@world/config';
import { aside, CommandError, type OsContext } from '@world/sdk';
import type { BrowserProfileChanges, Store } from '@world/store';
import { chooseEvicted, GRACE_MS, isUnused, type TabUse } from './eviction';
import { lossNotice, noTab, notSaved } from './failures';
import { type Hide, hiderOf } from './hider';
import { Profile } from './profile';

const WORKER_STOPPED = 'its worker stopped';

interface Slot extends TabUse {
  agentId: string;
  /** As of its agent's latest command. */
  hide: Hide;
  /** Unset while it opens. */
  open?: { tab: Tab; profile: Profile; unpin: () => Promise<void> };
  idleTimer?: NodeJS.Timeout;
}

interface Purpose {
  /** It opens a tab if the agent has none. */
  opens?: boolean;
  /** The command is about to be held for approval. */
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

  /** Whether the agent has a tab here, or could have one without closing a tab that is in use. */
  hasRoomFor(agentId = ''): boolean {
    const { maxTabs, idleSeconds } = this.settings.browser;
    if (this.slots.has(agentId) || this.slots.size < maxTabs) return true;
    return [...this.slots.values()].some((slot) => isUnused(slot, idleSeconds * 1000));
  }

  /** The profile is saved before this ends, so no reference is shown that a later tab could use again. */
  use<Value>(
    context: OsContext,
    { opens, isReviewed }: Purpose,
    work: (tab: Tab, hide: Hide) => Promise<Value>,
  ): Promise<Value> {
    const { id } = context.agent;
    return this.lock.run(id, async () => {
      context.signal.throwIfAborted();
      const { own, url, loss } = await this.find(id);
      if (!own && !opens) throw noTab(url, loss);
      if (loss) context.write(aside(`${lossNotice(loss)}\n`));
      const slot = own ?? (await this.open(context));
      const { tab, profile } = slot.open!;
      try {
        slot.hide = hiderOf(this.settings.redactor, await this.store.variables.all(id));
        slot.isReviewed &&= await this.hasHeld(slot);
        const value = await work(tab, slot.hide);
        if (isReviewed) slot.isReviewed = true;
        return value;
      } finally {
        const notice = await profile
          .save(tab)
          .catch(notSaved)
          .finally(() => this.markIdle(slot));
        if (notice) context.write(aside(`${notice}\n`));
      }
    });
  }

  /** Closes the agent's tab, if it has one, once `last` has run on it. */
  close<Value>(
    agentId: string,
    forget: boolean,
    last: (tab: Tab) => Promise<Value>,
  ): Promise<{ value?: Value; loss?: string }> {
    return this.lock.run(agentId, async () => {
      const { own, loss } = await this.find(agentId);
      const value = own && (await last(own.open!.tab).finally(() => this.end(own)));
      await this.store.browserProfiles.change(agentId, { url: null, ...(forget && { storage_state: null }) });
      return { value, loss };
    });
  }

  async closeAll(): Promise<void> {
    await Promise.all([...this.slots.values()].map((slot) => this.lose(slot, WORKER_STOPPED)));
  }

  /** Finds the agent's tab and marks it busy. If it has none, gives the last one's address and, once, why it was lost. */
  private async find(agentId: string): Promise<{ own?: Slot; url?: string | null; loss?: string }> {
    const own = this.slots.get(agentId);
    if (own) this.markBusy(own);
    const last = await this.store.browserProfiles.findTab(agentId).finally(() => own && this.markIdle(own));
    if (own && own.open!.profile.tabId === last?.tab_id) return { own: this.markBusy(own) };
    // This worker was presumed dead, and the agent has since opened a tab on another.
    if (own) await this.end(own);

    // The tab was on another worker, which must be dead for the command to come here. That tab counts as lost.
    const loss = last?.loss ?? (last?.tab_id ? WORKER_STOPPED : undefined);
    if (loss) await this.store.browserProfiles.change(agentId, { tab_id: null, loss: null });
    return { url: last?.url, loss };
  }

  private async open(context: OsContext): Promise<Slot> {
    const { agent, signal } = context;
    const { browser, shell, redactor } = this.settings;
    const slot: Slot = {
      agentId: agent.id,
      account: agent.account,
      isReviewed: false,
      hide: hiderOf(redactor),
    };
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
        maxDownloadBytes: shell.fileMb * MB,
        hide: (text) => slot.hide(text),
        signal,
        onLost: (reason) => void this.lose(slot, reason),
      });
      slot.open = { tab, profile, unpin: await context.pin() };
      return slot;
    } catch (error) {
      this.slots.delete(agent.id);
      await tab?.close();
      await this.store.browserProfiles.change(agent.id, { tab_id: null });
      throw error;
    }
  }

  /** Frees the slot at once, before its tab has closed, so that two agents never count on the same slot. */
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

  private markBusy(slot: Slot): Slot {
    clearTimeout(slot.idleTimer);
    slot.idleSince = undefined;
    return slot;
  }

  private markIdle(slot: Slot, since = Date.now()): void {
    clearTimeout(slot.idleTimer);
    slot.idleSince = since;
    slot.idleTimer = setTimeout(
      () => void this.expire(slot, since),
      this.settings.browser.idleSeconds * 1000,
    ).unref();
  }

  /** An operator may take hours, and an approved click needs the very page that was reviewed. */
  private async expire(slot: Slot, since: number): Promise<void> {
    const isAwaited = slot.isReviewed && (await this.hasHeld(slot));
    if (slot.idleSince !== since || !slot.open) return;
    if (isAwaited) return this.markIdle(slot, since);
    const idle = formatDuration(this.settings.browser.idleSeconds * 1000);
    await this.lose(slot, `it was not used for ${idle} (BROWSER_IDLE_SECONDS)`);
  }

  private hasHeld({ agentId }: Slot): Promise<boolean> {
    return this.store.jobs.hasHeld(agentId).catch(() => true);
  }

  /** Never rejects. The agent's next command is told `reason`. */
  private lose(slot: Slot, reason: string): Promise<void> {
    return this.lock.run(slot.agentId, () => this.end(slot, reason)).catch(() => {});
  }

  private async end(slot: Slot, loss?: string): Promise<void> {
    const { open } = this.markBusy(slot);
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
