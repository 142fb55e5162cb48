import { MutationCache, QueryCache, QueryClient } from '@tanstack/react-query';
import type { Identity } from '@world/admin-api';
import type { ApiError } from './request';

declare module '@tanstack/react-query' {
  interface Register {
    defaultError: ApiError;
  }
}

export const SESSION_KEY = ['session'];
export const RESOURCES_KEY = ['resources'];

export const queryClient = new QueryClient({
  queryCache: new QueryCache({ onError: checkSession }),
  mutationCache: new MutationCache({ onError: checkSession }),
  defaultOptions: {
    // The next poll is the retry. A change is never queued to be sent later, when it may no longer be wanted.
    queries: { retry: false, networkMode: 'always' },
    mutations: { networkMode: 'always' },
  },
});

/** Also forgets what was loaded, which the next operator may not be allowed to see. */
export function setSession(identity: Identity): void {
  void queryClient.cancelQueries({ queryKey: SESSION_KEY });
  queryClient.setQueryData(SESSION_KEY, identity);
  queryClient.removeQueries({ queryKey: RESOURCES_KEY });
}

function checkSession({ status }: ApiError): void {
  if (status === 401) void queryClient.invalidateQueries({ queryKey: SESSION_KEY }, { cancelRefetch: false });
}
