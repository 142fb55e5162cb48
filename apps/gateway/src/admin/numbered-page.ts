import type { Page } from '@world/admin-api';
import { ApiError } from '../http/api-error';
import { pageOf, type PageQuery } from './paging';

/** As `pageOf`, for rows whose ids are numbers. */
export function numberedPageOf<Row>(
  page: PageQuery,
  load: (range: { after?: number; limit: number }) => Promise<Row[]>,
): Promise<Page<Row>> {
  return pageOf(page, ({ after, limit }) => {
    if (after === undefined) return load({ limit });
    if (/^\d{1,15}$/.test(after)) return load({ after: Number(after), limit });
    throw new ApiError(400, 'invalid_value', 'after must be the id of a row.', 'after');
  });
}
