export interface StorageTables {
  /** Kept up to date by triggers on every table that holds agents' data. */
  storage: { agent_id: string; bytes: number };
}
