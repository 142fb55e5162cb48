import { sleep } from '@world/common';
import type { Socket } from 'node:net';
import { Transform } from 'node:stream';
import type { BrowserContext, Request } from 'playwright-core';

const SAFE_METHODS = ['GET', 'HEAD', 'OPTIONS'];
/** Playwright may report a request this much later than its bytes pass the proxy. */
const LAG_MS = 1000;
/** How long the closing of a connection is delayed, so that Playwright can report a request or its answer. */
const HOLD_MS = 250;
/** The headers of the close_notify alert in TLS 1.3, and in TLS 1.2 with AES-GCM and with ChaCha20. */
const ALERTS = ['1703030013', '150303001a', '1503030012'].map((hex) => Buffer.from(hex, 'hex'));
/** No key decrypts this record, so Chromium fails whatever waits on the connection. */
const BROKEN_RECORD = Buffer.concat([Buffer.from('1703030020', 'hex'), Buffer.alloc(32)]);

/**
 * When a connection that was used before ends without an answer, Chromium sends its request again, even a POST that
 * the site has acted on. It does not after a TLS error, so such an end is turned into one.
 */
export class ResendGuard {
  private readonly unanswered = new Map<Request, { origin: string; seenAt: number }>();

  constructor(private readonly onBroken: (url: URL) => void) {}

  watch(context: BrowserContext): void {
    context.on('request', (request) => {
      if (SAFE_METHODS.includes(request.method()) || !request.url().startsWith('https:')) return;
      this.unanswered.set(request, { origin: new URL(request.url()).origin, seenAt: performance.now() });
    });
    context.on('response', (response) => this.unanswered.delete(response.request()));
    context.on('requestfailed', (request) => this.unanswered.delete(request));
  }

  /** Passes on what the site sends through a tunnel. */
  relay(site: Socket, browser: Socket, url: URL): void {
    let sentAt = -Infinity;
    let held: Buffer | undefined;
    let timer: NodeJS.Timeout | undefined;
    browser.on('data', () => site.readable && (sentAt = performance.now()));
    const mayCarryOne = () =>
      [...this.unanswered.values()].some(
        ({ origin, seenAt }) => origin === url.origin && seenAt < sentAt + LAG_MS,
      );
    const release = () => {
      if (held) stream.push(held);
      held = undefined;
    };
    const finish = async () => {
      if (mayCarryOne() || performance.now() < sentAt + LAG_MS) await sleep(HOLD_MS);
      if (!mayCarryOne()) return release();
      this.onBroken(url);
      stream.push(BROKEN_RECORD);
    };
    const stream = new Transform({
      transform(chunk: Buffer, _, done) {
        clearTimeout(timer);
        release();
        const start = startOfAlert(chunk);
        if (start < chunk.length) {
          held = chunk.subarray(start);
          // In TLS 1.3, two bytes of data look the same as a close_notify alert.
          timer = setTimeout(release, HOLD_MS);
        }
        done(null, chunk.subarray(0, start));
      },
      flush(done) {
        clearTimeout(timer);
        void finish().then(() => done());
      },
    });
    site.on('error', () => stream.end());
    site.pipe(stream).pipe(browser);
  }
}

/** Where the close_notify alert at the end of a chunk starts, or the chunk's length if it has none. */
function startOfAlert(chunk: Buffer): number {
  for (const header of ALERTS) {
    const start = chunk.length - header.length - header.at(-1)!;
    if (start >= 0 && header.equals(chunk.subarray(start, start + header.length))) return start;
  }
  return chunk.length;
}
