export interface BrowserProfileRow {
  agent_id: string;
  /** Its cookies and local storage, as JSON in Playwright's format. */
  storage_state: string | null;
  /** The number of the next control's reference. None is used twice. */
  next_ref: number;
  /** The tab that may write here. */
  tab_id: string | null;
  /** Where its last tab was, unless the agent closed that. */
  url: string | null;
  /** Why that tab was closed, until the agent has been told. */
  loss: string | null;
}

export interface BrowserTables {
  browser_profiles: BrowserProfileRow;
}
