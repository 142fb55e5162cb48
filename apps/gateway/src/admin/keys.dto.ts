import { applyDecorators } from '@nestjs/common';
import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import { parseRate } from '@world/config';
import { Pattern } from '@world/os';
import { IsOptional, IsString, Matches, ValidateBy } from 'class-validator';

function Rule(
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

const arePatterns = (value: unknown) =>
  Array.isArray(value) && value.every((pattern) => Pattern.isValid(pattern));

function areBudgets(value: unknown): boolean {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return false;
  return Object.entries(value).every(
    ([pattern, rate]) => Pattern.isValid(pattern) && typeof rate === 'string' && parseRate(rate),
  );
}

/** In a change, each field that is given replaces the old one, and `null` clears it. */
export class KeyRules {
  @Rule(['exo *'], 'The only commands that it may run', 'a list of commands or patterns', arePatterns)
  allow?: string[] | null;

  @Rule(['twitter post'], 'Commands that wait for an operator', 'a list of commands or patterns', arePatterns)
  approve?: string[] | null;

  @Rule(
    { 'twitter post': '5/h' },
    'How often it may run them',
    'counts per s, m, h, d or w by command or pattern',
    areBudgets,
  )
  budgets?: Record<string, string> | null;
}

export class NewKey extends KeyRules {
  @ApiProperty({ example: 'research' })
  @Matches(/^[A-Za-z0-9][\w.-]{0,63}$/, {
    message: 'name must be 1 to 64 letters, digits, _, . or -, and begin with a letter or digit',
  })
  name!: string;
}

export class PauseTarget {
  @ApiPropertyOptional({ description: "A key's name. Default: all keys" })
  @IsOptional()
  @IsString()
  key?: string;
}
