import { batched } from '@world/common';
import { currentAccount } from '../current-account';
import { DatabaseUnavailableError, LockTimeoutError } from '../database';

/** A larger statement saves nothing, and if it ran out of time, all of its writes would fail. */
const MOST_CHARACTERS = 1_000_000;

interface Options<Write, Result> {
  /** Makes these writes in one statement, and answers in their order, if at all. */
  writeAll: (writes: readonly Write[]) => Promise<Result[] | void>;
  /** Writes are made in the order of this, which should name the row whose lock they are likeliest to want. */
  lockOf: (write: Write) => string;
  /** Only writes of one kind share a statement. */
  kindOf?: (write: Write) => string;
  /** One statement cannot change a row twice, so a second write of the same identity gets its own. */
  identityOf?: (write: Write) => string;
  /** About how much text it holds. */
  sizeOf?: (write: Write) => number;
}

interface Entry<Write> {
  write: Write;
  account: string | undefined;
}

/**
 * Lets the writes that one key makes in one round of the event loop share a statement, and so a commit. Each resolves
 * only once it is committed, and none fails because of another.
 */
export function groupCommit<Write, Result = void>(
  options: Options<Write, Result>,
): (write: Write) => Promise<Result> {
  const add = batched((entries: readonly Entry<Write>[]) => {
    const results = new Map<Entry<Write>, Promise<Result>>();
    for (const batch of batchesOf(entries, options)) {
      const writes = batch.map(({ write }) => write);
      const all = currentAccount.run(batch[0]!.account, () => writeBatch(writes, options.writeAll));
      batch.forEach((entry, index) => results.set(entry, all[index]!));
    }
    return Promise.resolve(entries.map((entry) => results.get(entry)!));
  });
  return async (write) => add({ write, account: currentAccount.getStore() });
}

function batchesOf<Write>(
  entries: readonly Entry<Write>[],
  { lockOf, kindOf, identityOf, sizeOf }: Options<Write, unknown>,
): Entry<Write>[][] {
  const batches: { key: string | undefined; size: number; entries: Entry<Write>[] }[] = [];
  const seen = new Set<string | undefined>();
  for (const entry of entries) {
    const { write, account } = entry;
    const identity = identityOf?.(write);
    const key = identity !== undefined && seen.has(identity) ? undefined : `${account} ${kindOf?.(write)}`;
    seen.add(identity);
    const size = sizeOf?.(write) ?? 0;
    const batch = key && batches.find((other) => other.key === key && other.size + size <= MOST_CHARACTERS);
    if (batch) {
      batch.size += size;
      batch.entries.push(entry);
    } else {
      batches.push({ key, size, entries: [entry] });
    }
  }
  const byLock = (a: Entry<Write>, b: Entry<Write>) => compare(lockOf(a.write), lockOf(b.write));
  return batches.map((batch) => batch.entries.sort(byLock));
}

function writeBatch<Write, Result>(
  writes: readonly Write[],
  writeAll: Options<Write, Result>['writeAll'],
): Promise<Result>[] {
  const all = writeAll(writes);
  return writes.map(async (write, index) => {
    try {
      return (await all)?.[index] as Result;
    } catch (error) {
      if (writes.length === 1 || !wasRolledBack(error)) throw error;
      return (await writeAll([write]))?.[0] as Result;
    }
  });
}

/** After any other outage, the statement may have been committed. */
function wasRolledBack(error: unknown): boolean {
  return error instanceof LockTimeoutError || !(error instanceof DatabaseUnavailableError);
}

const compare = (a: string, b: string) => (a < b ? -1 : Number(a > b));
