import { applyDecorators, Controller, Get, Query } from '@nestjs/common';
import { ApiOperation, ApiProperty, ApiPropertyOptional, OmitType } from '@nestjs/swagger';
import { USAGE_GROUPS, type UsageGroup, type UsageList, type UsageSummary } from '@world/admin-api';
import { Store } from '@world/store';
import { IsIn, IsISO8601, IsOptional, Matches } from 'class-validator';
import { ForAdmins } from '../../auth/key.decorators';
import { validated } from '../../http/json-body';
import { numberedPageOf } from '../numbered-page';
import { OptionalName } from '../optional-name.decorator';
import { pageOf, PageQuery } from '../paging';
import { describeCalls, describeSums } from './usage-view';

const ORDERS = ['tokens', 'usd'] as const;

const message = '$property must be a day such as 2026-12-25';
const Day = () =>
  applyDecorators(
    ApiPropertyOptional({ format: 'date', description: 'In UTC. That day is included' }),
    IsOptional(),
    Matches(/^\d{4}-\d\d-\d\d$/, { message }),
    IsISO8601({ strict: true }, { message }),
  );

class UsageQuery extends PageQuery {
  @OptionalName() key?: string;
  @OptionalName("Empty for a key's own agent") agent?: string;
  @OptionalName() model?: string;
  @Day() since?: string;
  @Day() until?: string;
}

class SummaryQuery extends OmitType(UsageQuery, ['after']) {
  @ApiProperty({ enum: USAGE_GROUPS }) @IsIn(USAGE_GROUPS) by!: UsageGroup;
  @ApiPropertyOptional({ enum: ORDERS }) @IsOptional() @IsIn(ORDERS) order?: (typeof ORDERS)[number];
}

@Controller('admin/usage')
@ForAdmins()
export class UsageController {
  constructor(private readonly store: Store) {}

  @Get()
  @ApiOperation({ summary: 'List model usage by day, key, agent and model, oldest first, with its total' })
  async list(@Query() query: UsageQuery): Promise<UsageList> {
    const { key, after, limit, ...others } = validated(UsageQuery, query, true);
    const filter = { ...others, account: key };
    const page = await numberedPageOf({ after, limit }, async (range) => {
      const rows = await this.store.usage.list(filter, range.limit, range.after);
      return rows.map(({ id, day, account, agent, model, ...counts }) => ({
        id,
        day,
        key: account,
        agent,
        model,
        ...describeCalls(counts),
      }));
    });
    return { ...page, total: describeCalls(await this.store.usage.total(filter)) };
  }

  @Get('summary')
  @ApiOperation({ summary: 'Sum model usage for each day, or for the largest keys, agents or models' })
  async summary(@Query() query: SummaryQuery): Promise<UsageSummary> {
    const { by, order = 'tokens', key, limit, ...others } = validated(SummaryQuery, query, true);
    const { usage } = this.store;
    const filter = { ...others, account: key };
    const { data, has_more } =
      by === 'day'
        ? { data: await usage.byDay(filter), has_more: false }
        : await pageOf({ limit }, (range) =>
            usage.largest(filter, { by: by === 'key' ? 'account' : by, order, limit: range.limit }),
          );
    return {
      data: data.map(({ name, account, ...sums }) => ({ name, key: account, ...describeSums(sums) })),
      has_more,
      total: describeSums(await usage.total(filter)),
    };
  }
}
