import { LRUCache } from 'lru-cache';
import type { QueueLimits } from './consumer';
import type { Job } from './job';

export type SlotKind = 'regular' | 'spare';

/** What decides a job's turn, besides its place in the queue. */
export type Candidate = Pick<Job, 'group' | 'serialKey'>;

/** The slots of one queue in this process, and the rule for which waiting jobs get them. */
export class Slots {
  private readonly taken = { regular: 0, spare: 0 };
  private readonly byGroup = new Counts();
  private readonly bySerialKey = new Counts();
  /** The number of each group's latest start. */
  private readonly turns = new LRUCache<string, number>({ max: 1000 });
  private readonly turnEnders = new Map<Candidate, () => void>();
  private starts = 0;
  /** Jobs that run on without a slot. */
  private beside = 0;

  constructor(private readonly limits: QueueLimits) {}

  free(kind: SlotKind): number {
    const { concurrency, spare = 0, totalConcurrency = Infinity } = this.limits;
    const ofKind = (kind === 'regular' ? concurrency : spare) - this.taken[kind];
    return Math.min(ofKind, totalConcurrency - this.taken.regular - this.taken.spare - this.beside);
  }

  /**
   * Gives the function that frees the slot. A job that ends its turn frees it early, unless `concurrency` jobs are
   * running beside the slots already.
   */
  take(kind: SlotKind, job: Candidate): () => void {
    const { group = '', serialKey } = job;
    let [hasSlot, hasTurn] = [true, true];
    const count = (change: number) => {
      this.taken[kind] += change;
      this.byGroup.add(group, change);
    };
    const leaveTurn = () => {
      if (serialKey && hasTurn) this.bySerialKey.add(serialKey, -1);
      hasTurn = false;
    };
    count(1);
    if (serialKey) this.bySerialKey.add(serialKey, 1);
    this.turns.set(group, ++this.starts);
    this.turnEnders.set(job, () => {
      leaveTurn();
      if (!hasSlot || this.beside >= this.limits.concurrency) return;
      hasSlot = false;
      this.beside++;
      count(-1);
    });
    return () => {
      this.turnEnders.delete(job);
      leaveTurn();
      if (hasSlot) count(-1);
      else this.beside--;
    };
  }

  endTurn(job: Candidate): void {
    this.turnEnders.get(job)?.();
  }

  /**
   * The jobs that should get the free slots of a kind, best first, out of those that wait in the queue's order. In a
   * queue with spare slots, a slot goes to the group that holds fewest, and groups that hold equally many take turns.
   */
  choose<Waiting extends Candidate>(kind: SlotKind, waiting: Iterable<Waiting>): Waiting[] {
    const free = this.free(kind);
    if (free <= 0) return [];
    const ahead = new Counts();
    const serialKeysAhead = new Set<string>();
    const ranked: { job: Waiting; held: number; turn: number }[] = [];
    for (const job of waiting) {
      const { group = '', serialKey } = job;
      if (ahead.of(group) >= free) continue;
      if (serialKey && (this.bySerialKey.of(serialKey) > 0 || serialKeysAhead.has(serialKey))) continue;
      const held = this.byGroup.of(group) + ahead.of(group);
      ahead.add(group, 1);
      if (serialKey) serialKeysAhead.add(serialKey);
      if (kind === 'regular' || held === 0) ranked.push({ job, held, turn: this.turns.peek(group) ?? 0 });
      if (!this.limits.spare && ranked.length === free) break;
    }
    if (this.limits.spare) ranked.sort((a, b) => a.held - b.held || a.turn - b.turn);
    return ranked.slice(0, free).map(({ job }) => job);
  }
}

class Counts {
  private readonly counts = new Map<string, number>();

  of(key: string): number {
    return this.counts.get(key) ?? 0;
  }

  add(key: string, change: number): void {
    const count = this.of(key) + change;
    if (count === 0) this.counts.delete(key);
    else this.counts.set(key, count);
  }
}
