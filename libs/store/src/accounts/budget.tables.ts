export interface BudgetTables {
  budgets: {
    account_id: string;
    pattern: string;
    opened_at: number;
    used: number;
    /** For a spending cap: its size, and the end of its period, when webhooks were last told that it is spent. */
    exhausted_count?: number | null;
    exhausted_until?: number | null;
  };
}
