import { Controller, Get, Header, Query, StreamableFile } from '@nestjs/common';
import { ApiOperation, ApiProduces } from '@nestjs/swagger';
import type { AuditEntry, Page } from '@world/admin-api';
import { formatDay } from '@world/common';
import { AuditTrail, CatalogueService } from '@world/os';
import type { AuditFilter } from '@world/store';
import { Readable } from 'node:stream';
import { ForAdmins } from '../../auth/key.decorators';
import { ADMIN_KEY_HOLDER } from '../../auth/operator.decorators';
import { validated } from '../../http/json-body';
import { pageOf } from '../paging';
import { csvOf } from './audit-csv';
import { entryOf } from './audit-entry';
import { AuditFilterQuery, AuditPageQuery } from './audit.dto';

const EXPORTED_AT_ONCE = 250;

@Controller('admin/audit')
@ForAdmins()
export class AuditController {
  constructor(
    private readonly audit: AuditTrail,
    private readonly catalogues: CatalogueService,
  ) {}

  @Get()
  @ApiOperation({
    summary: "List the commands that ran or were denied, and operators' changes, newest first",
  })
  async list(@Query() query: AuditPageQuery): Promise<Page<AuditEntry>> {
    const { after, limit, ...given } = validated(AuditPageQuery, query, true);
    const filter = { ...(await this.filterOf(given)), after: after ? Number(after) : undefined };
    return pageOf({ limit }, async (range) =>
      (await this.audit.list({ ...filter, limit: range.limit })).map(entryOf),
    );
  }

  @Get('export')
  @Header('cache-control', 'no-store')
  @ApiOperation({ summary: 'Export the matching rows of the audit as CSV, newest first' })
  @ApiProduces('text/csv')
  async export(@Query() query: AuditFilterQuery): Promise<StreamableFile> {
    const filter = await this.filterOf(validated(AuditFilterQuery, query, true));
    return new StreamableFile(Readable.from(csvOf(this.audit.scan(filter, EXPORTED_AT_ONCE))), {
      type: 'text/csv; charset=utf-8',
      disposition: `attachment; filename="audit-${formatDay(Date.now())}.csv"`,
    });
  }

  private async filterOf({ key, since, until, before, ...same }: AuditFilterQuery): Promise<AuditFilter> {
    return {
      ...same,
      account: key,
      countedAsAction: same.action ? await this.commandsCountedAs(same.action) : undefined,
      // Programs that know only the admin key, and only commands, see the rows that they expect.
      exceptChangesBy: same.kind || same.operator ? undefined : ADMIN_KEY_HOLDER.name,
      since: since ? Date.parse(since) : undefined,
      until: until ? Date.parse(until) : undefined,
      before: before ? Number(before) : undefined,
    };
  }

  /** The commands that count as this action, so that a filter for `post` finds the replies too. */
  private async commandsCountedAs(action: string) {
    const { environments } = await this.catalogues.current();
    return environments.flatMap(({ name: environment, commands }) =>
      commands
        .filter(({ countsAs }) => countsAs === action)
        .map(({ name }) => ({ environment, action: name })),
    );
  }
}
