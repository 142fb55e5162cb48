import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import { isRecord } from '@world/common';
import { parseRate, type Spend } from '@world/config';
import { Pattern } from '@world/os';
import { IsBoolean, IsOptional, IsString, Matches } from 'class-validator';
import { Rule } from './rule.decorator';
import { SpendField } from './spend.decorator';

const arePatterns = (value: unknown) =>
  Array.isArray(value) && value.every((pattern) => Pattern.isValid(pattern));

function areBudgets(value: unknown): boolean {
  if (!isRecord(value)) return false;
  return Object.entries(value).every(
    ([pattern, rate]) => Pattern.isValid(pattern) && typeof rate === 'string' && parseRate(rate),
  );
}

/** In a change, each field that is given replaces the old one, and `null` clears it. */
export class KeyRules {
  @Rule(['exo *'], 'The only commands that it may run', 'a list of commands or patterns', arePatterns)
  allow?: string[] | null;

  @Rule(
    ['twitter post'],
    'The commands that wait for approval',
    'a list of commands or patterns',
    arePatterns,
  )
  approve?: string[] | null;

  @Rule(
    { 'twitter post': '5/h' },
    'How often it may run the commands of each pattern',
    'counts per s, m, h, d or w by command or pattern',
    areBudgets,
  )
  budgets?: Record<string, string> | null;

  @SpendField()
  spend?: Spend | null;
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

export class Pause extends PauseTarget {
  @ApiPropertyOptional({ description: 'Also stop the reads that call a paid service' })
  @IsOptional()
  @IsBoolean()
  hard?: boolean;
}
