import type { Request, Response } from 'playwright-core';

/** The kinds that can change what a page says. */
const AWAITED_KINDS = new Set(['document', 'script', 'stylesheet', 'xhr', 'fetch']);
const DATA_KINDS = new Set(['xhr', 'fetch']);
const MAX_WAIT_MS = 10_000;
/** Pages open their long polls as they load, and nothing tells one from a slow answer. */
const MAX_WAIT_ON_LOAD_MS = 3000;
/** How long to wait for the body of an answer that has begun, which may be an endless stream. */
const MAX_WAIT_FOR_BODY_MS = 2000;
/** A request that is made more often than this after one action is polling. */
const MAX_REPEATS = 3;
const MAX_TRACKED = 1000;

interface Running {
  kind: string;
  /** It is no longer awaited after this time. Zero for one that never was. */
  until: number;
  isAnswered: boolean;
}

/** The requests of one page, and which of them are worth waiting for. */
export class Requests {
  /** When an awaited request last began or ended. */
  activeAt = 0;
  private readonly running = new Map<Request, Running>();
  private readonly repeats = new Map<string, number>();
  /** The kinds that were open before the action. A long poll that ends is replaced by one of its kind. */
  private background = new Set<string>();
  private isLoading = true;

  get isBusy(): boolean {
    const now = performance.now();
    return [...this.running.values()].some(({ until }) => until > now);
  }

  /** Whether one that was awaited has had no answer yet. */
  get hasUnanswered(): boolean {
    return [...this.running.values()].some(({ until, isAnswered }) => until > 0 && !isAnswered);
  }

  /** Only what starts from now on is awaited. */
  beforeAction(): void {
    const open = [...this.running].filter(([request]) => request.method() === 'GET');
    this.background = new Set(open.map(([, { kind }]) => kind));
    for (const running of this.running.values()) running.until = 0;
    this.repeats.clear();
    this.isLoading = false;
  }

  onNewDocument(): void {
    this.running.clear();
    this.repeats.clear();
    this.background.clear();
    this.isLoading = true;
  }

  onStart(request: Request): void {
    if (!AWAITED_KINDS.has(request.resourceType()) || this.running.size >= MAX_TRACKED) return;
    // A shared worker's script is fetched outside the page, which hears neither its headers nor its end.
    if (request.resourceType() === 'script' && !request.headers()['user-agent']) return;
    const kind = kindOf(request);
    const repeats = (this.repeats.get(kind) ?? 0) + 1;
    if (this.repeats.size < MAX_TRACKED) this.repeats.set(kind, repeats);
    const isData = DATA_KINDS.has(request.resourceType());
    const isAwaited = !isData || (!this.background.has(kind) && repeats <= MAX_REPEATS);
    const isNeeded = !this.isLoading || request.resourceType() === 'script';
    const until = isAwaited ? performance.now() + (isNeeded ? MAX_WAIT_MS : MAX_WAIT_ON_LOAD_MS) : 0;
    this.running.set(request, { kind, until, isAnswered: false });
    if (isAwaited) this.activeAt = performance.now();
  }

  onResponse(response: Response): void {
    const running = this.running.get(response.request());
    if (!running) return;
    running.isAnswered = true;
    if (response.headers()['content-type']?.startsWith('text/event-stream')) running.until = 0;
    else if (running.until > 0 && response.request().resourceType() !== 'script') {
      running.until = performance.now() + MAX_WAIT_FOR_BODY_MS;
    }
  }

  onEnd(request: Request): void {
    if (this.running.get(request)?.until) this.activeAt = performance.now();
    this.running.delete(request);
  }
}

/** Polls differ in their query, by a cursor or a time. Calls to one address, as for GraphQL, differ in their body. */
function kindOf(request: Request): string {
  const address = request.url().slice(0, 500).split('?', 1)[0]!;
  return `${request.method()} ${address} ${request.postDataBuffer()?.toString('latin1', 0, 200) ?? ''}`;
}
