import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { KeyList, KnownCommand, Overview } from '@world/admin-api';
import { RESOURCES_KEY } from './query-client';
import { type Params, request } from './request';

const POLL_MS = 3000;
const TIMEOUT_MS = 10_000;

interface Options<Data> {
  params?: Params;
  /** How often to ask again, in milliseconds. */
  every?: number | false | ((data?: Data) => number | false);
  /** Go on asking while the tab is hidden. */
  inBackground?: boolean;
}

/** What a `GET` gives, kept fresh. Polling needs no state in a gateway, so any of them may answer. */
export function useResource<Data>(
  url: string,
  { params, every = POLL_MS, inBackground }: Options<Data> = {},
): UseQueryResult<Data> {
  return useQuery({
    queryKey: [...RESOURCES_KEY, url, params],
    queryFn: ({ signal }) => request<Data>('get', url, undefined, { params, signal, timeout: TIMEOUT_MS }),
    refetchInterval: ({ state }) =>
      state.error?.status !== 404 && (typeof every === 'function' ? every(state.data) : every),
    refetchIntervalInBackground: inBackground,
    refetchOnWindowFocus: every !== false,
    // A list stays on the page while its next filter or page loads.
    placeholderData: (data, previous) => (previous?.queryKey[1] === url ? data : undefined),
  });
}

/** The tab's title shows what waits, so this one goes on in a hidden tab. */
export const useOverview = () => useResource<Overview>('/overview', { inBackground: true });

/** The gateway sums every key's storage for this list, so it is asked for less often. */
export const useKeys = (every = 10_000) => useResource<KeyList>('/keys', { every });

export function useCommands(key?: string): KnownCommand[] {
  const commands = useResource<{ data: KnownCommand[] }>('/commands', { params: { key }, every: 60_000 });
  return commands.data?.data ?? [];
}

/** How many approvals and questions wait for a person. */
export function useWaitingCount(): number {
  const { approvals = 0, questions = 0 } = useOverview().data ?? {};
  return approvals + questions;
}
