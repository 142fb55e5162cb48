import type { StorageState, Tab } from '@world/browser';
import { formatSize, MB } from '@world/common';
import type { BrowserProfileChanges, BrowserProfileRepository } from '@world/store';
import { randomUUID } from 'node:crypto';

const LARGEST_STATE = MB;
/** A hint that is longer would not fit a screen, and a page can make its address as long as it likes. */
const LONGEST_URL = 2000;

/** Loads and saves what an agent keeps from tab to tab: cookies, local storage and the next reference number. */
export class Profile {
  private saved: BrowserProfileChanges;
  private isTooLarge = false;

  private constructor(
    private readonly profiles: BrowserProfileRepository,
    private readonly agentId: string,
    readonly tabId: string,
    private readonly found: { storage_state: string | null; next_ref: number },
  ) {
    this.saved = found;
  }

  static async claim(profiles: BrowserProfileRepository, agentId: string): Promise<Profile> {
    const tabId = randomUUID();
    return new Profile(profiles, agentId, tabId, await profiles.claim(agentId, tabId));
  }

  get start(): { storageState?: StorageState; firstRef: number } {
    const { storage_state: state, next_ref: firstRef } = this.found;
    return { storageState: state ? (JSON.parse(state) as StorageState) : undefined, firstRef };
  }

  /** Writes what has changed. Gives a notice the first time that something is too large to keep. */
  async save(tab: Tab, more: BrowserProfileChanges = {}): Promise<string | undefined> {
    // A tab that has crashed has none to give, and the last saved state stands.
    const state = await tab.storageState().catch(() => undefined);
    const whole = state && JSON.stringify(state);
    const kept = whole && (ifFits(whole) ?? ifFits(JSON.stringify({ ...state, origins: [] })));
    const { url, nextRef } = tab;
    const now: BrowserProfileChanges = {
      next_ref: nextRef,
      ...(kept && { storage_state: kept }),
      ...(url.startsWith('http') && { url: url.length > LONGEST_URL ? new URL(url).origin : url }),
      ...more,
    };
    const changed = Object.entries(now).filter(
      ([name, value]) => this.saved[name as keyof typeof now] !== value,
    );
    if (changed.length > 0) await this.profiles.change(this.agentId, Object.fromEntries(changed), this.tabId);
    this.saved = { ...this.saved, ...now };

    const wasTooLarge = this.isTooLarge;
    this.isTooLarge = kept !== whole;
    if (wasTooLarge || !this.isTooLarge) return undefined;
    const lost = kept ? 'Only the cookies' : 'No new ones';
    return `Your cookies and local storage are over ${formatSize(LARGEST_STATE)}. ${lost} will outlast this tab.`;
  }
}

const ifFits = (state: string) => (Buffer.byteLength(state) <= LARGEST_STATE ? state : undefined);
