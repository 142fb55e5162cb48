import { Controller, Get, Query } from '@nestjs/common';
import { ApiOperation, ApiPropertyOptional } from '@nestjs/swagger';
import { AuditTrail, CatalogueService } from '@world/os';
import { IsIn, IsISO8601, IsOptional, Matches } from 'class-validator';
import { ForAdmins } from '../../auth/key.decorators';
import { ApiError } from '../../http/api-error';
import { validated } from '../../http/json-body';
import { Name } from '../paging';

const STATUSES = ['ok', 'error', 'denied', 'unknown'];
const ROWS = { usual: 100, most: 1000 };

const Count = () => Matches(/^\d{1,15}$/, { message: '$property must be a whole number' });

class AuditQuery {
  @ApiPropertyOptional() @IsOptional() @Name() key?: string;
  @ApiPropertyOptional() @IsOptional() @Name() agent?: string;
  @ApiPropertyOptional() @IsOptional() @Name() environment?: string;
  @ApiPropertyOptional() @IsOptional() @Name() action?: string;
  @ApiPropertyOptional({ enum: STATUSES }) @IsOptional() @IsIn(STATUSES) status?: string;
  @ApiPropertyOptional({ format: 'date-time' }) @IsOptional() @IsISO8601() since?: string;
  @ApiPropertyOptional({ description: 'Only rows after this id, oldest first' })
  @IsOptional()
  @Count()
  after?: string;
  @ApiPropertyOptional({ description: `Default ${ROWS.usual}, at most ${ROWS.most}` })
  @IsOptional()
  @Count()
  limit?: string;
}

@Controller('admin/audit')
@ForAdmins()
export class AuditController {
  constructor(
    private readonly audit: AuditTrail,
    private readonly catalogues: CatalogueService,
  ) {}

  @Get()
  @ApiOperation({ summary: 'List the commands that ran or were denied, newest first' })
  async list(@Query() query: AuditQuery): Promise<object> {
    const { key, since, after, limit = ROWS.usual, ...exact } = validated(AuditQuery, query, true);
    if (since && Number.isNaN(Date.parse(since))) {
      throw new ApiError(400, 'invalid_value', 'since must be a time such as 2026-12-25T09:30:00Z.', 'since');
    }
    const rows = await this.audit.list({
      ...exact,
      account: key,
      countedAsAction: exact.action ? await this.commandsCountedAs(exact.action) : undefined,
      since: since ? Date.parse(since) : undefined,
      after: after ? Number(after) : undefined,
      limit: Math.min(Number(limit), ROWS.most),
    });
    return {
      data: rows.map(({ id, at, account, ...row }) => ({
        id,
        at: new Date(at).toISOString(),
        key: account,
        ...row,
      })),
    };
  }

  /** Whoever looks for what was posted must find the replies too. */
  private async commandsCountedAs(action: string) {
    const { environments } = await this.catalogues.current();
    return environments.flatMap(({ name: environment, commands }) =>
      commands
        .filter(({ countsAs }) => countsAs === action)
        .map(({ name }) => ({ environment, action: name })),
    );
  }
}
