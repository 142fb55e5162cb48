import { Module } from '@nestjs/common';
import { ApprovalsController } from './approvals.controller';
import { JobsController } from './jobs.controller';
import { QuestionsController } from './questions.controller';

@Module({ controllers: [ApprovalsController, QuestionsController, JobsController] })
export class DecisionsModule {}
