import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import { EVENT_TYPES, type EventType } from '@world/admin-api';
import { ArrayNotEmpty, IsIn, IsOptional, MaxLength, ValidateBy } from 'class-validator';

const LONGEST_URL = 2000;
const EVENTS = `events must be a list of one or more of ${EVENT_TYPES.join(', ')}`;

/** `URL` would drop line breaks, and take `http:host` too. */
const isAddress = (value: unknown) =>
  typeof value === 'string' && /^https?:\/\/[^\s\p{C}]+$/iu.test(value) && URL.canParse(value);

export class NewWebhook {
  @ApiProperty({ example: 'https://chat.example.com/hooks/agents' })
  @MaxLength(LONGEST_URL, { message: `url must have at most ${LONGEST_URL} characters` })
  @ValidateBy({
    name: 'address',
    validator: {
      validate: isAddress,
      defaultMessage: () => 'url must be an address that begins with http:// or https://, with no spaces',
    },
  })
  url!: string;

  @ApiPropertyOptional({ enum: EVENT_TYPES, isArray: true, description: 'Default: all' })
  @IsOptional()
  @IsIn(EVENT_TYPES, { each: true, message: EVENTS })
  @ArrayNotEmpty({ message: EVENTS })
  events?: EventType[] | null;
}
