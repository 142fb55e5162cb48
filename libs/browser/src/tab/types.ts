import type { StorageState } from '../engine/session';

export interface TabOptions {
  account: string;
  storageState?: StorageState;
  /** The number of the first reference. */
  firstRef: number;
  /** For each call. */
  timeoutMs: number;
  maxDownloadBytes: number;
  /** Hides the installation's secrets. */
  hide: (text: string) => string;
  /** Ends the wait for the tab to open. */
  signal?: AbortSignal;
  /** Called once if the tab ends other than by `close`. `reason` is a clause, such as "its page crashed". */
  onLost: (reason: string) => void;
}

export interface UploadFile {
  name: string;
  bytes: Buffer;
}

/** `control` is a reference or a visible label. */
export type Action =
  | { kind: 'click'; control: string }
  | { kind: 'fill'; control: string; text: string }
  | { kind: 'select'; control: string; option: string }
  | { kind: 'press'; key: string }
  | { kind: 'upload'; control: string; file: UploadFile };

export interface View {
  title: string;
  url: string;
  text: string;
  /** Sentences about what happened since the last view. They are outside text. */
  events: string[];
  /** The offset in `text` most worth showing. A new page has none, unless its address names an anchor. */
  focus?: number;
  /** Set if the page is the same but for these few lines. It is empty if nothing changed. */
  changedLines?: string;
}

export interface ActedView extends View {
  /** `Clicked [e5 button "Sign in"].` */
  done: string;
  /** The text or key went into a password field. */
  isSecret: boolean;
}

export interface Review {
  /** For an approver. It is outside text. */
  preview: string;
  /** A digest of what the approver saw. */
  state: string;
}

export interface FinishedDownload {
  name: string;
  /** The file is deleted once this is read. */
  bytes: AsyncIterable<Uint8Array>;
}
