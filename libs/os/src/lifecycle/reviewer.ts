import { Injectable } from '@nestjs/common';
import { within } from '@world/common';
import { Settings } from '@world/config';
import { describeLoss, Dispatcher, type Ending, type Invocation, notRun, type Outcome } from '@world/jobs';
import { isQuick } from '../catalogue';
import { JobProcessor } from './job-processor';
import { queuedJobOf } from './queued-job';
import { newJobId, type Submission } from './submission';

const TIMEOUT_MS = 60_000;

/** Runs a command's `review` where the command itself would run. That is a step of holding it, so it is not audited. */
@Injectable()
export class Reviewer {
  constructor(
    private readonly settings: Settings,
    private readonly dispatcher: Dispatcher,
    private readonly processor: JobProcessor,
  ) {}

  /** Notes the review on the invocation, or gives the outcome of a command that is not worth holding. */
  async review(submission: Submission): Promise<Outcome | undefined> {
    const { invocation, entry } = submission;
    const asking: Invocation = {
      ...invocation,
      id: newJobId(),
      line: `review of ${invocation.line}`,
      effect: 'read',
      piped: false,
      isReview: true,
    };
    const outcome = isQuick(entry)
      ? await this.processor.process(asking, entry.command)
      : await this.onWorker({ ...submission, invocation: asking, live: false });
    if (!outcome.review) return { ...outcome, status: 'error', neverRan: true };
    invocation.review = { ...outcome.review, preview: this.settings.redactor.hide(outcome.review.preview) };
    return undefined;
  }

  private async onWorker(submission: Submission): Promise<Outcome> {
    const job = { ...queuedJobOf(submission), priority: 0 };
    const ending = await within(
      TIMEOUT_MS,
      new Promise<Ending>((onEnd, reject) => void this.dispatcher.submit(job, { onEnd }).catch(reject)),
    );
    if (ending && 'outcome' in ending) return ending.outcome;
    this.dispatcher.cancel(job).catch(() => {});
    return notRun(
      ending ? describeLoss(ending.loss, job.queue) : 'It could not be prepared for approval in time.',
    );
  }
}
