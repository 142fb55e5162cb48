import { Module } from '@nestjs/common';
import { ApprovalsController } from './approvals.controller';
import { BackgroundsService } from './backgrounds.service';
import { JobsController } from './jobs.controller';
import { QuestionsController } from './questions.controller';

@Module({
  controllers: [ApprovalsController, QuestionsController, JobsController],
  providers: [BackgroundsService],
})
export class DecisionsModule {}
