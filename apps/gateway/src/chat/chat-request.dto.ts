import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import { IsBoolean, IsOptional, IsString, ValidateBy } from 'class-validator';
import { checkMessage, MODEL, type WireMessage } from '../turn/messages';

function checkMessages(messages: unknown): string | undefined {
  if (!Array.isArray(messages)) return 'messages must be a list, with the command as its last user message';
  const index = messages.findIndex(checkMessage);
  return index < 0 ? undefined : `messages[${index}] ${checkMessage(messages[index])}`;
}

/** The fields that matter here. Any others, such as `max_tokens`, `stop` and `temperature`, change nothing. */
export class ChatRequest {
  @ApiProperty({
    type: [Object],
    example: [{ role: 'user', content: 'help' }],
    description: 'The last user message is the command',
  })
  @ValidateBy({
    name: 'messages',
    validator: {
      validate: (value) => !checkMessages(value),
      defaultMessage: (args) => checkMessages(args?.value) ?? '',
    },
  })
  messages!: WireMessage[];

  @ApiPropertyOptional({
    type: String,
    example: MODEL,
    description:
      'Any name is accepted. Under `world-shell`, a fenced bash block runs. Under `world-agent`, the message is a task',
  })
  model?: unknown;

  @ApiPropertyOptional({ type: Boolean })
  @IsOptional()
  @IsBoolean()
  stream?: boolean | null;

  @ApiPropertyOptional({ type: Object, example: { include_usage: false } })
  stream_options?: { include_usage?: unknown } | null;

  @ApiPropertyOptional({ type: String, description: 'Names the agent, unless X-World-Agent does' })
  @IsOptional()
  @IsString()
  user?: string | null;
}
