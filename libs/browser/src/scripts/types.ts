/** Each is a reason to wait before reading. */
export interface Activity {
  isParsing: boolean;
  /** Nothing has been drawn yet. */
  isBlank: boolean;
  /** A short timer or a transition that began after the action has yet to end. */
  hasTimer: boolean;
  /** A spinner or the like is shown. */
  isBusy: boolean;
  /** Since the document last changed or scrolled. */
  quietMs: number;
}

export interface ActivityWatch {
  /** Timers and spinners that exist by now were not caused by the action, so they are not waited for. */
  beforeAction(): void;
  read(): Activity;
}

/** What a document tells its tab: an address that was refused, a download that it asks for, or a dismissed dialog. */
export interface Report {
  kind: 'address' | 'download' | 'alert' | 'confirm' | 'prompt';
  text: string;
}

export type Aim =
  | { kind: 'clear'; position: { x: number; y: number } }
  | { kind: 'covered'; cover: string }
  | { kind: 'gone' | 'hidden' };

export interface Field {
  /** The type of an input, `textarea`, `editable`, or `none` for what takes no text. */
  type: string;
  isReadOnly: boolean;
  maxLength: number;
  /** Whether a field of this type can hold the text. */
  takesText: boolean;
  range: string;
}

export interface Option {
  index: number;
  label: string;
  value: string;
  isDisabled: boolean;
}

/** Takes a file in parts, and then puts it in its input. */
export interface FileReceiver {
  add(base64: string): void;
  put(name: string, type: string): void;
}

/** The functions that run in the page. */
export interface Scripts<Element> {
  watchNavigations: (report: string) => void;
  watchDialogs: (options: { report: string; limit: number }) => void;
  clickableFor: (element: Element) => Element;
  watchPress: (element: Element) => { isReached: boolean };
  fieldIn: (element: Element) => Element;
  describeField: (element: Element, text: string) => Field;
  hasFocus: (element: Element) => boolean;
  textIn: (element: Element) => string | undefined;
  readList: (element: Element) => { options: Option[]; isMultiple: boolean } | undefined;
  inputKindOf: (element: Element) => 'file' | 'folder' | undefined;
  receiveFile: (element: Element) => FileReceiver;
  mask: (element: Element) => { restore: () => void };
  focusScroller: () => void;
}
