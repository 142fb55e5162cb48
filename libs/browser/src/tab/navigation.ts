import { STATUS_CODES } from 'node:http';
import type { Request, Response } from 'playwright-core';
import type { BrowserError } from '../browser-error';
import type { Events } from './events';
import type { LoadFailures } from './load-failures';

/** How the main frame of one page gets from document to document. */
export class Navigation {
  /** Until it ends, Chromium holds back whatever is asked of the page. */
  pending?: { request: Request; status?: number; at: number };
  /** Chromium's error page stands in for this address. */
  failure?: { url: string; error?: BrowserError; at: number };
  /** Counts the documents. */
  documents = 0;
  activeAt = 0;
  private moved = new AbortController();

  constructor(
    private readonly events: Events,
    private readonly failures: LoadFailures,
  ) {}

  /** Aborts when the next navigation starts. */
  get started(): AbortSignal {
    return this.moved.signal;
  }

  get waitsForServer(): boolean {
    return this.pending !== undefined && this.pending.status === undefined;
  }

  onRequest(request: Request): void {
    this.pending = { request, at: performance.now() };
    this.moved.abort();
    this.moved = new AbortController();
  }

  onResponse(response: Response): void {
    if (response.request() !== this.pending?.request) return;
    this.pending.status = response.status();
    this.activeAt = performance.now();
  }

  onFailure(request: Request): void {
    if (request !== this.pending?.request) return;
    const errorText = request.failure()?.errorText ?? '';
    const { status } = this.pending;
    this.pending = undefined;
    this.activeAt = performance.now();
    if (status === 204) this.tell(status);
    // A download, an answer with no content and a navigation that was stopped all leave the page as it was.
    if (errorText.includes('ERR_ABORTED')) return;
    // An error status with no body is no failure to load, though Chromium has a page of its own for it.
    const isEmpty = status !== undefined && errorText.includes('ERR_HTTP_RESPONSE_CODE_FAILURE');
    if (isEmpty) this.tell(status);
    const error = isEmpty ? undefined : this.failures.explain(new URL(request.url()), errorText);
    this.failure = { url: request.url(), error, at: performance.now() };
  }

  /** The frame has a new address. Gives whether it also has a new document. */
  onNavigated(url: string): boolean {
    this.activeAt = performance.now();
    if (url.startsWith('chrome-error:')) return true;
    this.failure = undefined;
    const status = this.pending?.status;
    if (status === undefined) return false;
    if (status >= 400) this.tell(status);
    this.pending = undefined;
    this.documents++;
    return true;
  }

  private tell(status: number): void {
    this.events.add(`${`The site answered HTTP ${status} ${STATUS_CODES[status] ?? ''}`.trim()}.`);
  }
}
