/** The bounds of one download, rendering or search. */
export interface Limits {
  timeoutMs: number;
  maxBytes: number;
  signal?: AbortSignal;
  /** Whose work this is. Parser threads and name look-ups are shared fairly between accounts. */
  account?: string;
}
