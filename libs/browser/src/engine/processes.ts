import { execFile } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { constants, getPriority, setPriority } from 'node:os';
import { promisify } from 'node:util';
import type { Page } from 'playwright-core';

const IS_LINUX = process.platform === 'linux';
const LOW = constants.priority.PRIORITY_BELOW_NORMAL;
const MINOR_FAULTS_FIELD = 7;
const PAGES_IN_A_MEGABYTE = 256;

interface TraceEvent {
  name?: string;
  args?: { data?: { frames?: { processId?: number }[] } };
}

/** The processes that run a page's frames. Only a trace tells, and Chromium records one trace at a time. */
export async function processesOf(page: Page): Promise<number[]> {
  const cdp = await page.context().newCDPSession(page);
  const events: TraceEvent[] = [];
  cdp.on('Tracing.dataCollected', ({ value }) => {
    events.push(...value.filter(({ name }) => name === 'TracingStartedInBrowser'));
  });
  const complete = new Promise((resolve) =>
    cdp.once('Tracing.tracingComplete', resolve).once('close', resolve),
  );
  try {
    const traceConfig = {
      includedCategories: ['disabled-by-default-devtools.timeline'],
      excludedCategories: ['*'],
      traceBufferSizeInKb: 4096,
    };
    await cdp.send('Tracing.start', { traceConfig });
    await cdp.send('Tracing.end');
    await complete;
  } finally {
    // A page that loops never confirms this.
    cdp.detach().catch(() => undefined);
  }
  return events.flatMap(({ args }) => args?.data?.frames ?? []).flatMap(({ processId }) => processId ?? []);
}

/** On Linux it leaves out the program's code, which all the processes share. Gives 0 for one that has ended. */
export async function megabytesOf(pid: number): Promise<number> {
  try {
    if (!IS_LINUX) {
      return Number((await promisify(execFile)('ps', ['-o', 'rss=', '-p', `${pid}`])).stdout) / 1024;
    }
    const sizes = readFileSync(`/proc/${pid}/status`, 'utf8').matchAll(
      /^(?:RssAnon|RssShmem|VmSwap):\s*(\d+)/gm,
    );
    return [...sizes].reduce((sum, [, kilobytes]) => sum + Number(kilobytes), 0) / 1024;
  } catch {
    return 0;
  }
}

/** All the fresh memory that it has ever written to, going by its page faults. Only Linux tells. */
export function touchedMegabytesOf(pid: number): number {
  try {
    const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').at(-1)!.split(' ');
    return Number(fields[MINOR_FAULTS_FIELD]) / PAGES_IN_A_MEGABYTE;
  } catch {
    return 0;
  }
}

/** A browser in a container of its own, such as a Flatpak, gives ids that mean other processes here. */
export function hasArgument(pid: number, text: string): boolean {
  const path = `/proc/${pid}/cmdline`;
  return !IS_LINUX || (existsSync(path) && readFileSync(path, 'utf8').includes(text));
}

export function lowerPriority(pid: number): void {
  unlessEnded(() => {
    if (getPriority(pid) >= LOW) return;
    // Linux gives each thread a priority of its own, which new threads inherit.
    const threads = IS_LINUX ? readdirSync(`/proc/${pid}/task`).map(Number) : [pid];
    for (const thread of threads) unlessEnded(() => setPriority(thread, LOW));
  });
}

export function signal(pid: number, name: 'SIGKILL' | 'SIGSTOP' | 'SIGCONT'): void {
  unlessEnded(() => process.kill(pid, name));
}

function unlessEnded(work: () => void): void {
  try {
    work();
  } catch {
    // It has just ended by itself.
  }
}
