import { STATUS_CODES } from 'node:http';
import type { Request, Response } from 'playwright-core';
import type { BrowserError } from '../browser-error';
import type { Events } from './events';
import type { LoadFailures } from './load-failures';

/** How the main frame of one page gets from document to document. */
export class Navigation {
  /** Until it ends, Chromium holds back whatever is asked of the page. */
  pending?: { request: Request; isAnswered: boolean };
  /** Chromium's error page stands in for this address. */
  failure?: { url: string; error: BrowserError; at: number };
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
    return this.pending?.isAnswered === false;
  }

  onRequest(request: Request): void {
    this.pending = { request, isAnswered: false };
    this.moved.abort();
    this.moved = new AbortController();
  }

  onResponse(response: Response): void {
    const status = response.status();
    if (response.request() !== this.pending?.request || (status >= 300 && status < 400)) return;
    this.pending.isAnswered = true;
    this.activeAt = performance.now();
    if (status >= 400)
      this.events.add(`The site answered HTTP ${status} ${STATUS_CODES[status] ?? ''}`.trim() + '.');
  }

  onFailure(request: Request): void {
    if (request !== this.pending?.request) return;
    const errorText = request.failure()?.errorText ?? '';
    const { isAnswered } = this.pending;
    this.pending = undefined;
    this.activeAt = performance.now();
    // A download, an answer with no content and a navigation that was stopped all leave the page as it was.
    if (errorText.includes('ERR_ABORTED')) return;
    const error = this.failures.explain(new URL(request.url()), errorText);
    // An error status with no body is no failure to load, though Chromium has a page of its own for it.
    const isEmpty = isAnswered && errorText.includes('ERR_HTTP_RESPONSE_CODE_FAILURE');
    this.failure = { url: request.url(), error, at: isEmpty ? 0 : performance.now() };
  }

  onCommit(url: string): void {
    this.documents++;
    this.activeAt = performance.now();
    if (url.startsWith('chrome-error:')) return;
    this.failure = undefined;
    if (this.pending?.isAnswered) this.pending = undefined;
  }
}
