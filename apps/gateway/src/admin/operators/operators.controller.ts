import { Controller, Delete, Get, Param, Post, Query } from '@nestjs/common';
import { ApiBody, ApiOperation } from '@nestjs/swagger';
import type { CreatedOperator, Operator, Page } from '@world/admin-api';
import { ForAdmins } from '../../auth/key.decorators';
import { JsonBody, validated } from '../../http/json-body';
import { PageQuery } from '../paging';
import { NewOperator } from './operators.dto';
import { OperatorsService } from './operators.service';

@Controller('admin/operators')
@ForAdmins()
export class OperatorsController {
  constructor(private readonly operators: OperatorsService) {}

  @Get()
  @ApiOperation({ summary: 'List the operators by name, without their tokens' })
  list(@Query() query: PageQuery): Promise<Page<Operator>> {
    return this.operators.list(validated(PageQuery, query, true));
  }

  @Post()
  @ApiOperation({ summary: 'Add an operator. The token is shown only here' })
  @ApiBody({ type: NewOperator })
  create(@JsonBody(NewOperator, { strict: true }) operator: NewOperator): Promise<CreatedOperator> {
    return this.operators.create(operator);
  }

  @Delete(':name')
  @ApiOperation({ summary: 'Remove an operator, which ends their token and their sessions' })
  remove(@Param('name') name: string): Promise<{ name: string; removed: true }> {
    return this.operators.remove(name);
  }
}
