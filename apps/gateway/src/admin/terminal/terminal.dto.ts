import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import type { TerminalRequest } from '@world/admin-api';
import { IsOptional, IsString, ValidateBy } from 'class-validator';

type Messages = TerminalRequest['messages'];

function isConversation(messages: unknown): boolean {
  if (!Array.isArray(messages)) return false;
  const all = messages as (Partial<Messages[number]> | null)[];
  return (
    all.at(-1)?.role === 'user' &&
    all.every(
      (each) => (each?.role === 'user' || each?.role === 'assistant') && typeof each.content === 'string',
    )
  );
}

export class TerminalTurn implements TerminalRequest {
  @ApiProperty({ example: 'default' })
  @IsString({ message: "key must be a key's name, such as default" })
  key!: string;

  @ApiPropertyOptional({ description: "Default: the key's own agent" })
  @IsOptional()
  @IsString()
  agent?: string;

  @ApiProperty({
    type: [Object],
    example: [{ role: 'user', content: 'help' }],
    description: 'The last message is the command',
  })
  @ValidateBy({
    name: 'messages',
    validator: {
      validate: isConversation,
      defaultMessage: () =>
        'messages must be a list of {role, content}, with the roles user and assistant, and end with a user message',
    },
  })
  messages!: Messages;
}
