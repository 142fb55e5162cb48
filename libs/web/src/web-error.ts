import type { Download } from './fetch/download.types';

/** An address was refused, or a page or file could not be had. The message is fit for a screen. */
export class WebError extends Error {
  override readonly name = 'WebError';
  /** With an error status: where it came from, and the start of its body. */
  answer?: Download;

  constructor(
    message: string,
    /** Whether trying again may work, and how long the site asked us to wait. */
    readonly retry: { transient?: boolean; retryAfterMs?: number } = {},
    /** Names the failures for which a caller has advice of its own. */
    readonly code?: 'binary' | 'too_large',
  ) {
    super(message);
  }
}
