import { applyDecorators } from '@nestjs/common';
import { ApiPropertyOptional } from '@nestjs/swagger';
import { AUDIT_STATUSES, type AuditFilter, type AuditStatus } from '@world/admin-api';
import { IsIn, IsOptional, isISO8601, Matches, ValidateBy } from 'class-validator';
import { OptionalName } from '../optional-name.decorator';

const KINDS = ['all', 'commands', 'changes'];

const Optional = (options: Parameters<typeof ApiPropertyOptional>[0], rule: PropertyDecorator) =>
  applyDecorators(ApiPropertyOptional(options), IsOptional(), rule);

const Count = () => Matches(/^\d{1,15}$/, { message: '$property must be a whole number' });

const Time = () =>
  ValidateBy({
    name: 'time',
    validator: {
      validate: (text: string) => isISO8601(text) && !Number.isNaN(Date.parse(text)),
      defaultMessage: () => '$property must be a time such as 2026-12-25T09:30:00Z',
    },
  });

const Search = () =>
  Matches(/^[^\0]{0,1000}$/u, { message: 'search must be one text of at most 1000 characters, with no NUL' });

export class AuditFilterQuery implements Omit<AuditFilter, 'before'> {
  @OptionalName() key?: string;
  @OptionalName() agent?: string;
  @OptionalName() environment?: string;
  @OptionalName() action?: string;
  @Optional({ type: String, enum: AUDIT_STATUSES }, IsIn(AUDIT_STATUSES)) status?: AuditStatus;
  @OptionalName() operator?: string;
  @OptionalName() job?: string;
  @Optional(
    { type: String, enum: KINDS, description: "Default: all but the admin key's changes" },
    IsIn(KINDS),
  )
  kind?: AuditFilter['kind'];
  @Optional({ description: 'Any part of `ran`, in either case' }, Search()) search?: string;
  @Optional({ format: 'date-time' }, Time()) since?: string;
  @Optional({ format: 'date-time' }, Time()) until?: string;
  @Optional({ description: 'Only rows with a lower id' }, Count()) before?: string;
}

export class AuditPageQuery extends AuditFilterQuery {
  @Optional({ description: 'Only rows after this id, oldest first' }, Count()) after?: string;
  @Optional({ description: 'Default 100, at most 1000' }, Count()) limit?: string;
}
