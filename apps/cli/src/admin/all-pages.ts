import type { Page } from '@world/admin-api';
import { connect } from '../connect';

const LARGEST_PAGE = 1000;

/** Reads an admin list to its end. The result is the last page, with the rows of all the pages as its `data`. */
export async function fetchAllPages<List extends Page<unknown>>(
  path: string,
  idOf: (row: List['data'][number]) => string | number,
  filter: Record<string, string | undefined> = {},
): Promise<List> {
  const gateway = connect('admin');
  const data: List['data'] = [];
  for (let after: string | number | undefined; ; after = idOf(data.at(-1))) {
    const page = await gateway.request<List>('get', path, {
      query: { ...filter, after, limit: LARGEST_PAGE },
    });
    data.push(...page.data);
    if (!page.has_more) return { ...page, data };
  }
}
