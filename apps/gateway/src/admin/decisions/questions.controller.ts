import { Controller, Get, HttpCode, Param, Post, Query } from '@nestjs/common';
import { ApiBody, ApiOperation, ApiProperty } from '@nestjs/swagger';
import type { Answered, Identity, Page, Question, QuestionInFull } from '@world/admin-api';
import { LONGEST_MESSAGE, Questions } from '@world/os';
import { IsString, Matches, MaxLength } from 'class-validator';
import { ForAdmins } from '../../auth/key.decorators';
import { CurrentOperator, Requires } from '../../auth/operator.decorators';
import { ApiError } from '../../http/api-error';
import { JsonBody, validated } from '../../http/json-body';
import { pageOf, PageQuery } from '../paging';
import { BackgroundsService } from './backgrounds.service';
import { describeQuestion } from './waiting-view';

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
  constructor(
    private readonly questions: Questions,
    private readonly backgrounds: BackgroundsService,
  ) {}

  @Get()
  @ApiOperation({ summary: "List agents' open questions, oldest first" })
  list(@Query() query: PageQuery): Promise<Page<Question>> {
    return pageOf(validated(PageQuery, query, true), async (range) =>
      (await this.questions.list(range)).map(describeQuestion),
    );
  }

  @Get(':id')
  @ApiOperation({ summary: 'Show an open question, with what led to it' })
  async show(@Param('id') id: string): Promise<QuestionInFull> {
    const question = await this.questions.find(id);
    if (!question) throw notOpen(id);
    return { ...describeQuestion(question), ...(await this.backgrounds.of(question)) };
  }

  @Post(':id/answer')
  @HttpCode(200)
  @Requires('approver')
  @ApiOperation({ summary: 'Answer a question. Only the first answer counts' })
  @ApiBody({ type: Answer })
  async answer(
    @Param('id') id: string,
    @JsonBody(Answer) { text }: Answer,
    @CurrentOperator() operator: Identity,
  ): Promise<Answered> {
    if (!(await this.questions.answer(id, text, operator.name))) throw notOpen(id);
    return { id, status: 'answered' };
  }
}

function notOpen(id: string): ApiError {
  const problem = `No question ${id} is open. It may have been answered, withdrawn or expired.`;
  return new ApiError(404, 'question_not_found', problem);
}
