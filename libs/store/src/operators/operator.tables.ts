import type { Role } from '@world/admin-api';

export interface OperatorRow {
  /** Not shared with a later operator of the same name, who therefore inherits no sign-in. */
  id: string;
  name: string;
  role: Role;
  created_at: number;
}

export interface OperatorTables {
  operators: OperatorRow & { token_hash: string };
  /** Browsers' sessions, and the codes that start one. `operator_id` is null for the admin key's. */
  sign_ins: { digest: string; operator_id: string | null; expires_at: number };
}
