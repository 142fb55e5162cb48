import { messageOf, oneLine, within } from '@world/common';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import type { Browser, CDPSession, Page } from 'playwright-core';
import { BrowserError } from '../browser-error';
import { hasArgument } from './processes';
import { SWITCHES } from './switches';

const LAUNCH_MS = 60_000;
const IN_A_CONTAINER =
  'Chromium runs in a container of its own, where its pages cannot be limited. The operator can set BROWSER_PATH to an ordinary install.';
/** The environment variables that Chromium gets. None of them holds a secret. */
const INHERITED = /^(PATH|HOME|LANG|LANGUAGE|LC_\w+|TZ|LD_LIBRARY_PATH|FONTCONFIG_\w+|CHROME_DEVEL_SANDBOX)$/;

/** Reads the id of a process and its group, and waits for its input to end. That also happens when this process is killed. */
const CLEAN_UP =
  'read group; read _; [ -z "$group" ] || kill -s KILL -- "-$group" "$group"; rm -rf "$0" || { sleep 1; rm -rf "$0"; }';

export interface Launched {
  browser: Browser;
  /** A DevTools session with the whole browser, as opposed to one page. */
  cdp: CDPSession;
  /** An empty page that belongs to no session. */
  blank: Page;
  /** Ends every process of it, and removes its files. */
  kill(): Promise<void>;
}

/** Starts a Chromium that cannot outlive this process, and leaves no files behind. */
export async function launch(executablePath: string): Promise<Launched> {
  const { chromium } = await import('playwright-core');
  const folder = await mkdtemp(join(tmpdir(), 'world-browser-'));
  const inherited = Object.fromEntries(Object.entries(process.env).filter(([name]) => INHERITED.test(name)));
  // Detached, so that Ctrl-C does not end it before it has cleared up.
  const cleaner = spawn('/bin/sh', ['-c', CLEAN_UP, folder], {
    env: inherited,
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  cleaner.stdin.on('error', () => undefined);
  const cleaned = once(cleaner, 'exit').catch(() => undefined);
  const kill = async () => {
    cleaner.stdin.end();
    await within(5000, cleaned);
  };
  try {
    const profile = await chromium.launchPersistentContext(join(folder, 'profile'), {
      executablePath,
      args: SWITCHES,
      env: { ...inherited, TMPDIR: folder, XDG_CONFIG_HOME: folder, XDG_CACHE_HOME: folder },
      artifactsDir: join(folder, 'downloads'),
      // Chromium refuses to start its sandbox as root.
      chromiumSandbox: process.getuid?.() !== 0,
      handleSIGINT: false,
      handleSIGTERM: false,
      handleSIGHUP: false,
      timeout: LAUNCH_MS,
    });
    const browser = profile.browser()!;
    const cdp = await browser.newBrowserCDPSession();
    const { processInfo } = await cdp.send('SystemInfo.getProcessInfo');
    const { id: pid } = processInfo.find(({ type }) => type === 'browser')!;
    if (!hasArgument(pid, folder)) {
      await browser.close();
      throw new BrowserError(IN_A_CONTAINER);
    }
    cleaner.stdin.write(`${pid}\n`);
    browser.on('disconnected', () => void kill());
    return { browser, cdp, blank: profile.pages()[0]!, kill };
  } catch (error) {
    await kill();
    if (error instanceof BrowserError) throw error;
    throw new BrowserError(
      `Chromium (${executablePath}) did not start: ${causeIn(stripVTControlCharacters(messageOf(error)))}`,
    );
  }
}

function causeIn(log: string): string {
  if (/sandboxing failed|No usable sandbox|SUID sandbox|new namespace|sys_chroot/i.test(log)) {
    return (
      'it has no usable sandbox. The operator can allow user namespaces for it, ' +
      'which in a container takes the seccomp profile deploy/seccomp-browser.json.'
    );
  }
  const library = /loading shared libraries: ([^\s:]+)/.exec(log)?.[1];
  if (library) return `it needs the library ${library}, which the operator can install.`;
  if (/Timeout \d+ms exceeded/.test(log)) return `it gave no answer in ${LAUNCH_MS / 1000} s.`;
  const said = [...log.matchAll(/\[err\] (.+)/g)].map(([, line]) => line!);
  const last = said.find((line) => line.includes('FATAL')) ?? said.at(-1);
  return last ? `it said "${oneLine(last, 300)}".` : 'it ended at once. Check BROWSER_PATH.';
}
