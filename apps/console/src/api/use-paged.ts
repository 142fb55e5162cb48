import type { UseQueryResult } from '@tanstack/react-query';
import type { Page } from '@world/admin-api';
import { useLocation, useSearchParams } from 'react-router';
import type { Params } from './request';
import { useResource } from './use-resource';

const PAGE_SIZE = 50;
const CURSOR = 'page';

export interface Paged<Row> {
  query: UseQueryResult<Page<Row>>;
  idOf: (row: Row) => string | number;
  /** Each is absent where there is no such page. */
  previous?: () => void;
  next?: () => void;
}

interface Options<Row> {
  params?: Params;
  idOf: (row: Row) => string | number;
  /** The query field that takes the last row's id. */
  cursorField?: 'after' | 'before';
  every?: number | false;
}

/** One page of a list. Its cursor is in the address, and the cursors before it are in the history's state. */
export function usePaged<Row>(
  url: string,
  { params, idOf, cursorField = 'after', every }: Options<Row>,
): Paged<Row> {
  const [search, setSearch] = useSearchParams();
  const earlier = (useLocation().state as string[] | null) ?? [];
  const cursor = search.get(CURSOR) ?? undefined;
  const query = useResource<Page<Row>>(url, {
    params: { ...params, limit: PAGE_SIZE, [cursorField]: cursor },
    every,
  });
  const go = (cursors: string[]) =>
    setSearch(withChanges(search, { [CURSOR]: cursors.at(-1) }), { state: cursors });
  const last = query.data?.has_more && !query.isPlaceholderData ? query.data.data.at(-1) : undefined;
  return {
    query,
    idOf,
    previous: cursor ? () => go(earlier.slice(0, -1)) : undefined,
    next: last ? () => go([...earlier, String(idOf(last))]) : undefined,
  };
}

type Filters<Name extends string> = Partial<Record<Name, string>>;

/** Filters that live in the address. Changing one goes back to the first page. */
export function useFilters<Name extends string>(
  ...names: Name[]
): [Filters<Name>, (changes: Filters<Name>) => void] {
  const [search, setSearch] = useSearchParams();
  const given = names.filter((name) => search.has(name)).map((name) => [name, search.get(name)]);
  return [
    Object.fromEntries(given) as Filters<Name>,
    // It is rendered at once, or a click that follows would act on the old address, and so undo the change.
    (changes) =>
      setSearch(withChanges(search, { ...changes, [CURSOR]: undefined }), {
        replace: true,
        preventScrollReset: true,
        flushSync: true,
      }),
  ];
}

/** The `value` and `onChange` of the input for one of those filters. */
export function bindFilter<Name extends string>([filter, setFilter]: [
  Filters<Name>,
  (changes: Filters<Name>) => void,
]) {
  return (name: Name) => ({
    value: filter[name],
    onChange: (value?: string) => setFilter({ [name]: value } as Filters<Name>),
  });
}

export function withChanges(search: URLSearchParams | string, changes: Filters<string>): URLSearchParams {
  const changed = new URLSearchParams(search);
  for (const [name, value] of Object.entries(changes)) {
    if (value === undefined) changed.delete(name);
    else changed.set(name, value);
  }
  return changed;
}
