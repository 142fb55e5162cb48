import type { BrowserContext } from 'playwright-core';
import type { StorageState } from '../engine/session';
import type { TabPage } from './tab-page';

interface StorageId {
  storageKey?: string;
  isLocalStorage: boolean;
}

/**
 * What keeps an agent signed in. It follows each change to localStorage, since Playwright's own way to read that opens
 * a page for each origin, and waits for pages that hang.
 */
export class Storage {
  private readonly origins = new Map<string, Map<string, string>>();

  constructor(
    private readonly context: BrowserContext,
    stored?: StorageState,
  ) {
    for (const { origin, localStorage } of stored?.origins ?? []) this.replace(origin, localStorage);
  }

  async watch({ page, cdp: opening }: TabPage): Promise<void> {
    const cdp = await opening;
    cdp.on('DOMStorage.domStorageItemAdded', (item) =>
      this.itemsOf(item.storageId)?.set(item.key, item.newValue),
    );
    cdp.on('DOMStorage.domStorageItemUpdated', (item) =>
      this.itemsOf(item.storageId)?.set(item.key, item.newValue),
    );
    cdp.on('DOMStorage.domStorageItemRemoved', (item) => this.itemsOf(item.storageId)?.delete(item.key));
    cdp.on('DOMStorage.domStorageItemsCleared', (item) => this.itemsOf(item.storageId)?.clear());
    await cdp.send('DOMStorage.enable');
    if (!page.url().startsWith('http')) return;
    // A popup has been running since before it could be watched.
    const { origin } = new URL(page.url());
    const storageId = { storageKey: `${origin}/`, isLocalStorage: true };
    const { entries } = await cdp.send('DOMStorage.getDOMStorageItems', { storageId });
    this.replace(
      origin,
      entries.map(([name, value]) => ({ name: name!, value: value! })),
    );
  }

  /** The same content always comes in the same order. */
  async read(): Promise<StorageState> {
    const cookies = sortedBy(await this.context.cookies(), (cookie) =>
      JSON.stringify([cookie.domain, cookie.path, cookie.name, cookie.partitionKey]),
    );
    const origins = [...this.origins]
      .filter(([, items]) => items.size > 0)
      .map(([origin, items]) => ({
        origin,
        localStorage: sortedBy([...items], ([name]) => name).map(([name, value]) => ({ name, value })),
      }));
    return { cookies, origins: sortedBy(origins, ({ origin }) => origin) };
  }

  private replace(origin: string, items: { name: string; value: string }[]): void {
    this.origins.set(origin, new Map(items.map(({ name, value }) => [name, value])));
  }

  /** What a frame stores under another site has a longer key, and could not be restored. */
  private itemsOf({ storageKey = '', isLocalStorage }: StorageId): Map<string, string> | undefined {
    const origin = /^(https?:\/\/[^/]+)\/$/.exec(storageKey)?.[1];
    if (!isLocalStorage || !origin) return undefined;
    if (!this.origins.has(origin)) this.replace(origin, []);
    return this.origins.get(origin);
  }
}

function sortedBy<Item>(items: Item[], keyOf: (item: Item) => string): Item[] {
  return items.toSorted((a, b) => (keyOf(a) < keyOf(b) ? -1 : 1));
}
