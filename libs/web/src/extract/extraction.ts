export interface Extraction {
  /** Markdown for HTML, and the text itself for the rest. */
  text: string;
  /** The `#` lines of `text` are headings. */
  isMarkdown?: boolean;
  /** The offset in `text` of each place that an address can name after `#`. */
  anchors?: Map<string, number>;
  /** Much prose was left out as not the main content. */
  hasMoreProse?: boolean;
  /** It is a text file, with every character as it was sent. */
  isExact?: boolean;
  /** Set when scripts seem to supply the content: all of it, or more than the little that is there. */
  javascript?: 'required' | 'likely';
  /** Where a page that is only a `<meta>` refresh leads. */
  movedTo?: string;
}

/** A file that cannot be read is a result and not an error, because errors lose their class between threads. */
export interface Unreadable {
  problem: string;
  /** Set if it is of no kind that can be read, as opposed to a damaged file. */
  code?: 'binary';
}
