export interface TimerTables {
  timers: {
    id: string;
    queue: string;
    account_id: string;
    /** While it is claimed, this is when the claim runs out. Null: not before it is woken. */
    due_at: number | null;
    claim: string | null;
    /** The earliest time that was asked for since its latest claim. */
    next_at: number | null;
    /** A trigger wakes it when this job ends. */
    job_id: string | null;
  };
}
