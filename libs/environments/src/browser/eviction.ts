/** A model may think this long between two steps of one task. */
export const GRACE_MS = 60_000;

export interface TabUse {
  /** The name of its agent's key. */
  account: string;
  /** When its last command ended. Unset while one runs. */
  idleSince?: number;
  /** A command on its page may be waiting for approval. */
  isReviewed: boolean;
}

export function isUnused({ idleSince = Infinity, isReviewed }: TabUse, idleMs: number): boolean {
  return Date.now() - idleSince >= (isReviewed ? idleMs : GRACE_MS);
}

/**
 * The tab that gives way to a new one of `account` on a full worker, if any does. A tab that is in use may go only if
 * its key has more than its share, so that no key can keep the others out.
 */
export function chooseEvicted<Use extends TabUse>(
  tabs: readonly Use[],
  account: string,
  idleMs: number,
): Use | undefined {
  const counts = new Map<string, number>();
  for (const tab of tabs) counts.set(tab.account, (counts.get(tab.account) ?? 0) + 1);
  const idle = tabs
    .filter(({ idleSince }) => idleSince !== undefined)
    .sort((a, b) => Number(a.isReviewed) - Number(b.isReviewed) || a.idleSince! - b.idleSince!);
  const isOverShare = (tab: Use) => counts.get(tab.account)! > (counts.get(account) ?? 0) + 1;
  return idle.find((tab) => isUnused(tab, idleMs)) ?? idle.find(isOverShare);
}
