import { Controller, Get, HttpCode, Param, Post, Query } from '@nestjs/common';
import { ApiBody, ApiOperation, ApiProperty } from '@nestjs/swagger';
import { LONGEST_MESSAGE, Questions } from '@world/os';
import { IsString, Matches, MaxLength } from 'class-validator';
import { ForAdmins } from '../../auth/key.decorators';
import { ApiError } from '../../http/api-error';
import { JsonBody, validated } from '../../http/json-body';
import { pageOf, PageQuery } from '../paging';

class Answer {
  @ApiProperty({ description: 'Shown to the agent as outside text' })
  @MaxLength(LONGEST_MESSAGE)
  @Matches(/\S/, { message: 'text must not be empty' })
  @IsString()
  text!: string;
}

@Controller('admin/questions')
@ForAdmins()
export class QuestionsController {
  constructor(private readonly questions: Questions) {}

  @Get()
  @ApiOperation({ summary: "List agents' open questions, oldest first" })
  list(@Query() query: PageQuery): Promise<object> {
    return pageOf(validated(PageQuery, query, true), async (range) =>
      (await this.questions.list(range)).map(({ id, agent, text, createdAt, expiresAt }) => ({
        id,
        key: agent.account,
        agent: agent.name,
        text,
        created_at: new Date(createdAt).toISOString(),
        expires_at: new Date(expiresAt).toISOString(),
      })),
    );
  }

  @Post(':id/answer')
  @HttpCode(200)
  @ApiOperation({ summary: 'Answer it, once' })
  @ApiBody({ type: Answer })
  async answer(@Param('id') id: string, @JsonBody(Answer) { text }: Answer): Promise<object> {
    if (await this.questions.answer(id, text)) return { id, status: 'answered' };
    const problem = `No question ${id} is open. It may have been answered, withdrawn or expired.`;
    throw new ApiError(404, 'question_not_found', problem);
  }
}
