import type { Cookies } from './cookies';

export interface DownloadOptions {
  /** The most bytes to take, counted after decompression. */
  maxBytes: number;
  /** `host` or `host:port` that may be fetched although they are not public. */
  allowHosts?: readonly string[];
  /** The `Accept` header. Default: anything. */
  accept?: string;
  /** For the whole download, with its redirects. Default: 30,000. */
  timeoutMs?: number;
  signal?: AbortSignal;
  /** Whose download this is. Name look-ups are shared fairly between accounts. */
  account?: string;
  /** For a download that goes on from an earlier one. Default: it starts with none. */
  cookies?: Cookies;
}

export interface StreamOptions extends Omit<DownloadOptions, 'accept'> {
  timeoutMs: number;
  /** How long the server may send nothing. */
  silenceMs: number;
  /** Gets the address after redirects, before the first piece. */
  onAnswer?: (url: string) => void;
}

export interface Download {
  /** After redirects. */
  url: string;
  /** As the server gave it, or `''`. */
  contentType: string;
  bytes: Buffer;
}
