import { ApiPropertyOptional } from '@nestjs/swagger';
import type { Page } from '@world/admin-api';
import { IsOptional, Matches } from 'class-validator';
import { OptionalName } from './optional-name.decorator';

const ROWS = { usual: 100, most: 1000 };

/** The query of a paged list. A list with filters extends it. */
export class PageQuery {
  @OptionalName('The id of the last row of the page before')
  after?: string;

  @ApiPropertyOptional({ description: `Default ${ROWS.usual}, at most ${ROWS.most}` })
  @IsOptional()
  @Matches(/^[1-9]\d{0,14}$/, { message: 'limit must be a whole number above 0' })
  limit?: string;
}

/** `load` is asked for one row more than the page holds, which tells whether another page follows. */
export async function pageOf<Row>(
  { after, limit = String(ROWS.usual) }: PageQuery,
  load: (range: { after?: string; limit: number }) => Promise<Row[]>,
): Promise<Page<Row>> {
  const size = Math.min(Number(limit), ROWS.most);
  const rows = await load({ after, limit: size + 1 });
  return { data: rows.slice(0, size), has_more: rows.length > size };
}
