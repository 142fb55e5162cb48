interface BrowserErrorOptions {
  /** Text of the page that explains it, such as the controls that match a label. It is outside text. */
  quoted?: string;
  /** The action may have reached the page. */
  uncertain?: boolean;
  /** Trying again may work. */
  transient?: boolean;
  /** Names the kind of failure for programs. */
  code?: string;
}

/** A page could not be loaded, read or acted on. The message is fit for a screen, and holds none of the page's text. */
export class BrowserError extends Error {
  override readonly name = 'BrowserError';

  constructor(
    message: string,
    readonly options: BrowserErrorOptions = {},
  ) {
    super(message);
  }
}
