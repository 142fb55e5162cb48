import type { BrowserContext, Page } from 'playwright-core';
import { signal } from './processes';

/** What the watchdog knows of one session. */
export class WatchedSession {
  readonly pids = new Set<number>();
  /** Pages that have loaded something since their processes were last looked up. */
  readonly changed = new Set<Page>();
  private readonly paused = new Set<number>();
  private commands = 0;
  /** Processor time since the last command ended. Absent before the first, and during one. */
  private idleCpuSeconds?: number;

  constructor(
    context: BrowserContext,
    readonly lose: (reason: string) => void,
  ) {
    context.on('page', (page) => {
      this.changed.add(page);
      page.on('framenavigated', () => this.changed.add(page)).on('close', () => this.changed.delete(page));
    });
  }

  async use<Value>(work: () => Promise<Value>): Promise<Value> {
    this.commands++;
    this.resume();
    try {
      return await work();
    } finally {
      if (--this.commands === 0) this.idleCpuSeconds = 0;
    }
  }

  /** Pauses the session's processes once they have used `maxSeconds` between two commands. */
  charge(cpuSeconds: number, maxSeconds: number): void {
    if (this.idleCpuSeconds === undefined) return;
    this.idleCpuSeconds += cpuSeconds;
    if (this.idleCpuSeconds <= maxSeconds) return;
    for (const pid of this.pids) {
      if (!this.paused.has(pid)) signal(pid, 'SIGSTOP');
      this.paused.add(pid);
    }
  }

  resume(): void {
    this.idleCpuSeconds = undefined;
    for (const pid of this.paused) if (this.pids.has(pid)) signal(pid, 'SIGCONT');
    this.paused.clear();
  }
}
