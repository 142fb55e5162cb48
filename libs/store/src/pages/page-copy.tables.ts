export interface PageCopyTables {
  /** `account` is a key's name. */
  page_copies: {
    id: string;
    agent_id: string;
    account: string;
    size: number;
    expires_at: number;
    bytes: Buffer;
  };
}
