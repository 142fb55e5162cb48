import { applyDecorators } from '@nestjs/common';
import { ApiPropertyOptional } from '@nestjs/swagger';
import { IsOptional, ValidateBy } from 'class-validator';

/** A rule that may be left out, or cleared with `null`. */
export function Rule(
  example: object,
  description: string,
  expected: string,
  validate: (value: unknown) => boolean,
): PropertyDecorator {
  return applyDecorators(
    ApiPropertyOptional({
      type: Array.isArray(example) ? [String] : Object,
      nullable: true,
      example,
      description,
    }),
    IsOptional(),
    ValidateBy({
      name: 'rule',
      validator: {
        validate,
        defaultMessage: () => `$property must be ${expected}, such as ${JSON.stringify(example)}`,
      },
    }),
  );
}
