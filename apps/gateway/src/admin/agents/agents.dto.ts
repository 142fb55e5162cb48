import { applyDecorators } from '@nestjs/common';
import { ApiProperty, ApiPropertyOptional } from '@nestjs/swagger';
import type { Spend } from '@world/config';
import { Allow, IsBoolean, IsIn, IsOptional, IsString, Matches, ValidateBy } from 'class-validator';
import { OptionalName } from '../optional-name.decorator';
import { PageQuery } from '../paging';
import { SpendField } from '../keys/spend.decorator';

const LONGEST_TEXT = 20_000;
const LONGEST_SEARCH = 256;

const IsText = () =>
  ValidateBy({
    name: 'text',
    validator: {
      validate: (text: unknown) => typeof text === 'string' && text.length <= LONGEST_TEXT && /\S/.test(text),
      defaultMessage: () => `$property must be a text of 1 to ${LONGEST_TEXT} characters`,
    },
  });

const Text = (description: string) =>
  applyDecorators(
    ApiPropertyOptional({ type: String, nullable: true, maxLength: LONGEST_TEXT, description }),
    IsOptional(),
    IsText(),
  );

const Search = (description: string) =>
  applyDecorators(
    ApiPropertyOptional({ maxLength: LONGEST_SEARCH, description }),
    IsOptional(),
    Matches(new RegExp(`^\\P{Cc}{0,${LONGEST_SEARCH}}$`, 'u'), {
      message: `$property must be one line of at most ${LONGEST_SEARCH} characters`,
    }),
  );

export class AgentFields {
  @Text('What holds for all of its runs')
  instructions?: string | null;

  @ApiPropertyOptional({ type: String, nullable: true, description: 'In place of AGENT_MODEL' })
  @IsOptional()
  @Matches(/^[!-~]{1,200}$/, {
    message: "model must be a model's name of at most 200 characters, with no spaces",
  })
  model?: string | null;

  @Text('What each firing of the schedule asks for')
  task?: string | null;

  /** `readSchedule` checks it. */
  @ApiPropertyOptional({
    type: Object,
    nullable: true,
    example: { cron: '0 9 * * *', timezone: 'Europe/Berlin' },
    description: '`{cron, timezone?}` or `{every}`',
  })
  @Allow()
  schedule?: unknown;

  @SpendField()
  spend?: Spend | null;
}

export class NewAgent extends AgentFields {
  @ApiProperty({ example: 'default' })
  @IsString({ message: "key must be a key's name, such as default" })
  key!: string;

  // Clients' names are trimmed, so none could act as an agent whose name begins or ends with a space.
  @ApiProperty({ example: 'scout' })
  @Matches(/^\S(.*\S)?$/s, { message: 'name must be a text that neither begins nor ends with a space' })
  name!: string;
}

/** Each field that is given replaces the old one, and `null` clears it. */
export class AgentChanges extends AgentFields {
  @ApiPropertyOptional({ description: 'Pauses its runs, skips its firings, and lets it run only reads' })
  @IsOptional()
  @IsBoolean()
  paused?: boolean;

  @ApiPropertyOptional({ description: "False deletes its definition, and keeps the agent's data" })
  @IsOptional()
  @IsBoolean()
  hosted?: boolean;
}

export class NewMessage {
  /** The inbox limits its length. */
  @ApiProperty({ example: 'Leave out the weather today.' })
  @Matches(/\S/, { message: 'text must be the message, and not empty' })
  text!: string;
}

export class NewTask {
  @ApiProperty({ example: 'Find the times of the evening ferries.', maxLength: LONGEST_TEXT })
  @IsText()
  task!: string;
}

export class NotesQuery extends PageQuery {
  @Search('Words that must each occur, as for `exo notes`') search?: string;
}

export class AgentsQuery extends PageQuery {
  @OptionalName() key?: string;
  @OptionalName() name?: string;
  @Search('Any part of a name, in either case') search?: string;
  @ApiPropertyOptional({ enum: ['true', 'false'] }) @IsOptional() @IsIn(['true', 'false']) hosted?: string;
}
