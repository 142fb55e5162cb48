import { ApiPropertyOptional } from '@nestjs/swagger';
import { IsOptional, Matches } from 'class-validator';

const ROWS = { usual: 100, most: 1000 };

export const Name = () => Matches(/^\P{Cc}*$/u, { message: '$property must be one name' });

/** The query of a paged list. A list with filters extends it. */
export class PageQuery {
  @ApiPropertyOptional({ description: 'The id of the last row of the page before' })
  @IsOptional()
  @Name()
  after?: string;

  @ApiPropertyOptional({ description: `Default ${ROWS.usual}, at most ${ROWS.most}` })
  @IsOptional()
  @Matches(/^[1-9]\d{0,14}$/, { message: 'limit must be a whole number above 0' })
  limit?: string;
}

export interface Page<Row> {
  data: Row[];
  has_more: boolean;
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
