import type { Time } from './page';

/** Each may do all that those before it may. */
export const ROLES = ['viewer', 'approver', 'admin'] as const;
export type Role = (typeof ROLES)[number];

export function hasRole(role: Role, needed: Role): boolean {
  return ROLES.indexOf(role) >= ROLES.indexOf(needed);
}

/** A request that relies on the cookie and changes something must carry this header. Another site cannot add it. */
export const CONSOLE_HEADER = 'x-world-console';

/** Who is signed in: `GET /admin/session`. `POST` takes `{token}` and sets the cookie, and `DELETE` signs out. */
export interface Identity {
  name: string;
  role: Role;
}

/** A row of `GET /admin/operators`. Its name is its id. */
export interface Operator extends Identity {
  created_at: Time;
}

/** `POST /admin/operators` */
export interface CreatedOperator extends Identity {
  token: string;
}

/** `POST /admin/session/codes`. The code signs one browser in, as whoever asked for it. */
export interface SignInCode {
  code: string;
  expires_in_seconds: number;
}

/** The code is in the fragment, which a browser sends to no server, and so to no proxy's log. */
export function signInLink(gatewayUrl: string, code: string): string {
  return `${gatewayUrl}/console/#code=${code}`;
}
