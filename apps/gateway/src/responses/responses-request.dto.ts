import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import { IsBoolean, IsIn, IsOptional, IsString, Matches, MaxLength, ValidateBy } from 'class-validator';
import { MODEL } from '../turn/messages';
import { checkInput, type InputItem } from './input';

/** The fields that matter here. Any others, such as `tools`, `store` and `max_output_tokens`, change nothing. */
export class ResponsesRequest {
  @ApiProperty({
    oneOf: [{ type: 'string' }, { type: 'array', items: { type: 'object' } }],
    example: 'help',
    description: 'The command, or a list whose last user message is the command',
  })
  @ValidateBy({
    name: 'input',
    validator: {
      validate: (value) => !checkInput(value),
      defaultMessage: (args) => checkInput(args?.value) ?? '',
    },
  })
  input!: string | InputItem[];

  @ApiPropertyOptional({
    type: String,
    example: MODEL,
    description:
      'Any name is accepted. Under `world-shell`, a fenced bash block runs. Under `world-agent`, the input is a task',
  })
  model?: unknown;

  @ApiPropertyOptional({ type: String, description: 'Counts as a system message' })
  @IsOptional()
  @IsString()
  instructions?: string | null;

  @ApiPropertyOptional({
    type: String,
    description:
      'Under `world-agent`, that run is context. Otherwise it only marks the conversation as begun',
  })
  @IsOptional()
  @IsString()
  previous_response_id?: string | null;

  @ApiPropertyOptional({ type: Boolean })
  @IsOptional()
  @IsBoolean()
  stream?: boolean | null;

  @ApiPropertyOptional({ type: Boolean, description: 'Under `world-agent`, do not wait for the run' })
  background?: unknown;

  @ApiPropertyOptional({ type: String, description: 'Names the agent, unless X-World-Agent does' })
  @IsOptional()
  @IsString()
  user?: string | null;
}

/** Checked only under `world-agent`. The other models hardly use these fields, so they need no such check. */
export class TaskFields {
  @IsOptional()
  @IsBoolean()
  background?: boolean | null;

  @IsOptional()
  @MaxLength(200)
  previous_response_id?: string | null;
}

export class RetrieveQuery {
  @ApiPropertyOptional({ type: Boolean, description: 'Follow the run as events, from its beginning' })
  @IsOptional()
  @IsIn(['true', 'false'])
  stream?: string;

  @ApiPropertyOptional({ type: Number, description: 'The `sequence_number` of the last event to leave out' })
  @IsOptional()
  @Matches(/^\d{1,9}$/, { message: 'starting_after must be the sequence_number of an event' })
  starting_after?: string;
}
