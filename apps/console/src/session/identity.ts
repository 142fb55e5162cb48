import { hasRole, type Identity, type Role } from '@world/admin-api';
import { createContext, use } from 'react';

export const IdentityContext = createContext<Identity | null>(null);

export const useIdentity = (): Identity => use(IdentityContext)!;

/** Only decides what is offered. The gateway enforces the roles. */
export const useHasRole = (needed: Role): boolean => hasRole(useIdentity().role, needed);
