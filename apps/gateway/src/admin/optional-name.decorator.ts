import { applyDecorators } from '@nestjs/common';
import { ApiPropertyOptional } from '@nestjs/swagger';
import { IsOptional, Matches } from 'class-validator';

/** A query field that holds one name or id, if it is given. PostgreSQL would refuse a NUL in it. */
export function OptionalName(description?: string): PropertyDecorator {
  return applyDecorators(
    ApiPropertyOptional({ description }),
    IsOptional(),
    Matches(/^\P{Cc}*$/u, { message: '$property must be one name' }),
  );
}
