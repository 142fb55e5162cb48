/** A model could not answer. The chat pauses on an `error` entry, which `retry()` takes back. */
export class APIError extends Error {
  override name = 'APIError';
}

/** An `APIError` that may pass by itself, such as a rate limit. */
export class RetryError extends APIError {
  override name = 'RetryError';
  /** How long the service asked us to wait. */
  retryAfterMs?: number;
}
