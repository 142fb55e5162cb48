import { applyDecorators, Controller, Get, Query } from '@nestjs/common';
import { ApiOperation, ApiPropertyOptional } from '@nestjs/swagger';
import { toUsage } from '@world/os';
import { Store, type UsageTotal } from '@world/store';
import { IsISO8601, IsOptional, Matches } from 'class-validator';
import { ForAdmins } from '../auth/key.decorators';
import { ApiError } from '../http/api-error';
import { validated } from '../http/json-body';
import { Name, pageOf, PageQuery } from './paging';

const message = '$property must be a day such as 2026-12-25';
const Day = () =>
  applyDecorators(
    ApiPropertyOptional({ format: 'date', description: 'In UTC. That day is included' }),
    IsOptional(),
    Matches(/^\d{4}-\d\d-\d\d$/, { message }),
    IsISO8601({ strict: true }, { message }),
  );

class UsageQuery extends PageQuery {
  @ApiPropertyOptional() @IsOptional() @Name() key?: string;
  @ApiPropertyOptional() @IsOptional() @Name() agent?: string;
  @ApiPropertyOptional() @IsOptional() @Name() model?: string;
  @Day() since?: string;
  @Day() until?: string;
}

@Controller('admin/usage')
@ForAdmins()
export class UsageController {
  constructor(private readonly store: Store) {}

  @Get()
  @ApiOperation({ summary: 'List model usage by day, key, agent and model, oldest first, with its total' })
  async list(@Query() query: UsageQuery): Promise<object> {
    const { key, after = '0', limit, ...others } = validated(UsageQuery, query, true);
    if (!/^\d{1,15}$/.test(after)) {
      throw new ApiError(400, 'invalid_value', 'after must be the id of a row.', 'after');
    }
    const filter = { ...others, account: key };
    const page = await pageOf({ limit }, async (range) => {
      const rows = await this.store.usage.list(filter, range.limit, Number(after));
      return rows.map(({ id, day, account, agent, model, ...counts }) => ({
        id,
        day,
        key: account,
        agent,
        model,
        ...describe(counts),
      }));
    });
    return { ...page, total: describe(await this.store.usage.total(filter)) };
  }
}

function describe(counts: UsageTotal): object {
  const { calls, input_tokens, output_tokens } = counts;
  return { calls, input_tokens, output_tokens, usd: toUsage(counts).usd };
}
