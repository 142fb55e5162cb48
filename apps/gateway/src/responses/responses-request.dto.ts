import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import { IsBoolean, IsOptional, IsString, ValidateBy } from 'class-validator';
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
    description: 'Any name is accepted. Under `world-shell`, a fenced bash block runs',
  })
  model?: unknown;

  @ApiPropertyOptional({ type: String, description: 'Counts as a system message' })
  @IsOptional()
  @IsString()
  instructions?: string | null;

  @ApiPropertyOptional({
    type: String,
    description: 'Only marks the conversation as begun; nothing is stored',
  })
  @IsOptional()
  @IsString()
  previous_response_id?: string | null;

  @ApiPropertyOptional({ type: Boolean })
  @IsOptional()
  @IsBoolean()
  stream?: boolean | null;

  @ApiPropertyOptional({ type: String, description: 'Names the agent, unless X-World-Agent does' })
  @IsOptional()
  @IsString()
  user?: string | null;
}
