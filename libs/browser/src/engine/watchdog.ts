import { repeat, within } from '@world/common';
import type { BrowserContext } from 'playwright-core';
import type { Launched } from './launch';
import { lowerPriority, megabytesOf, processesOf, signal, touchedMegabytesOf } from './processes';
import { WatchedSession } from './watched-session';

const EVERY_MS = 250;
/** A browser that takes longer than this to list its processes has hung. */
const HUNG_MS = 60_000;
const TRACE_MS = 15_000;
/** A process that has used this much has done more than load an ordinary page. */
const BUSY_CPU_SECONDS = 1;
const MAX_ORPHAN_CPU_SECONDS = 10;

export interface SessionLimits {
  /** For the pages of one session together. */
  memoryMb: number;
  /** Processor time that a session may use between two commands, after which it is paused. Default: 5. */
  idleCpuSeconds?: number;
}

interface Usage {
  pid: number;
  /** Its own memory plus `blobMb`. */
  megabytes: number;
  /** An estimate of the memory that its Blobs take in Chromium's main process. */
  blobMb: number;
  touchedMb: number;
  cpuSeconds: number;
}

const sum = (numbers: number[]) => numbers.reduce((total, number) => total + number, 0);
const memoryOf = (processes: Usage[]) => sum(processes.map(({ megabytes }) => megabytes));

/** Holds each session of one Chromium to its memory and processor time, by watching the processes that run pages. */
export class Watchdog {
  private readonly sessions = new Set<WatchedSession>();
  private renderers = new Map<number, Usage>();
  private mainMb = 0;
  private lookingUp?: Promise<unknown>;

  constructor(
    private readonly chromium: Launched,
    private readonly limits: SessionLimits,
  ) {
    // The first trace starts a service, and would wait ten seconds for a page that is looping by then.
    this.lookUp(processesOf(chromium.blank));
    const stop = repeat(
      EVERY_MS,
      () => this.check(),
      () => undefined,
    );
    chromium.browser.on('disconnected', stop);
  }

  watch(context: BrowserContext, lose: (reason: string) => void): WatchedSession {
    const session = new WatchedSession(context, lose);
    this.sessions.add(session);
    return session;
  }

  forget(session: WatchedSession): void {
    session.resume();
    this.sessions.delete(session);
  }

  private async check(): Promise<void> {
    const { memoryMb, idleCpuSeconds = 5 } = this.limits;
    const before = this.renderers;
    await this.measure();
    let mostMb = 0;
    for (const session of this.sessions) {
      for (const pid of session.pids) if (!this.renderers.has(pid)) session.pids.delete(pid);
      const own = [...session.pids].map((pid) => this.renderers.get(pid)!);
      if (memoryOf(own) > memoryMb) {
        session.lose(`its page used more than ${memoryMb} MB of memory (BROWSER_MEMORY_MB)`);
        for (const { pid } of own) signal(pid, 'SIGKILL');
        continue;
      }
      mostMb = Math.max(mostMb, memoryOf(own));
      const spent = own.map(({ pid, cpuSeconds }) => cpuSeconds - (before.get(pid)?.cpuSeconds ?? 0));
      session.charge(sum(spent), idleCpuSeconds);
    }
    // Finding the owner of a process takes a tenth of a second, so it is done only when the answer may matter.
    const unknown = this.unowned();
    const isBusy = unknown.some(({ cpuSeconds }) => cpuSeconds > BUSY_CPU_SECONDS);
    if (!this.lookingUp && (isBusy || mostMb + memoryOf(unknown) > memoryMb)) this.lookUp(this.findOwners());
    // This process grows faster than its session can be found. That session is told that its page crashed.
    for (const { pid, megabytes } of unknown) if (megabytes > 2 * memoryMb) signal(pid, 'SIGKILL');
  }

  private async measure(): Promise<void> {
    const listed = await within(HUNG_MS, this.chromium.cdp.send('SystemInfo.getProcessInfo'));
    if (!listed) return this.chromium.kill();
    const mainMb = await megabytesOf(listed.processInfo.find(({ type }) => type === 'browser')!.id);
    const growthMb = mainMb - this.mainMb;
    this.mainMb = mainMb;
    const renderers = new Map<number, Usage>();
    for (const { type, id: pid, cpuTime: cpuSeconds } of listed.processInfo) {
      if (type !== 'renderer' && type !== 'GPU') continue;
      if (cpuSeconds > BUSY_CPU_SECONDS) lowerPriority(pid);
      const megabytes = await megabytesOf(pid);
      if (type === 'renderer') renderers.set(pid, this.usageOf(pid, megabytes, cpuSeconds, growthMb));
      // WebGL's memory is there, for all sessions together. Chromium starts another, and pages go on.
      else if (megabytes > 2 * this.limits.memoryMb) signal(pid, 'SIGKILL');
    }
    this.renderers = renderers;
  }

  /**
   * A page's Blobs are in the main process, and nothing says whose they are. But to make one, a page has to copy it. So
   * that process's growth is charged to a renderer as far as the renderer has written to fresh memory meanwhile.
   */
  private usageOf(pid: number, ownMb: number, cpuSeconds: number, growthMb: number): Usage {
    const touchedMb = touchedMegabytesOf(pid);
    const before = this.renderers.get(pid) ?? { touchedMb, blobMb: 0 };
    const blobMb = Math.max(0, before.blobMb + Math.min(growthMb, touchedMb - before.touchedMb));
    return { pid, megabytes: ownMb + blobMb, blobMb, touchedMb, cpuSeconds };
  }

  private unowned(): Usage[] {
    const owned = new Set([...this.sessions].flatMap(({ pids }) => [...pids]));
    return [...this.renderers.values()].filter(({ pid }) => !owned.has(pid));
  }

  private lookUp(work: Promise<unknown>): void {
    this.lookingUp = work.catch(() => undefined).finally(() => (this.lookingUp = undefined));
  }

  private async findOwners(): Promise<void> {
    const suspects = this.unowned();
    let isComplete = true;
    for (const { changed, pids } of this.sessions) {
      for (const page of [...changed]) {
        changed.delete(page);
        const found = await within(TRACE_MS, processesOf(page)).catch(() => undefined);
        for (const pid of found ?? []) pids.add(pid);
        if (found || page.isClosed()) continue;
        changed.add(page);
        isComplete = false;
      }
    }
    const unowned = new Set(this.unowned().map(({ pid }) => pid));
    if (isComplete) this.killOrphans(suspects.filter(({ pid }) => unowned.has(pid)));
  }

  /** A process with no page runs a worker that outlived its page. All such processes share one session's memory. */
  private killOrphans(orphans: Usage[]): void {
    let megabytes = 0;
    for (const orphan of orphans.toSorted((a, b) => a.megabytes - b.megabytes)) {
      megabytes += orphan.megabytes;
      if (megabytes > this.limits.memoryMb || orphan.cpuSeconds > MAX_ORPHAN_CPU_SECONDS) {
        signal(orphan.pid, 'SIGKILL');
      }
    }
  }
}
