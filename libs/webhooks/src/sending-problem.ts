import { messageOf } from '@world/common';
import type { Dispatcher } from '@world/jobs';
import { WEBHOOKS_QUEUE } from '@world/store';

const NO_WORKER = `No worker takes the queue ${WEBHOOKS_QUEUE}, so deliveries wait. Add it to the --queues of a worker that can reach the webhooks.`;

/** Why no delivery can be sent now, if so. */
export function findSendingProblem(dispatcher: Dispatcher): Promise<string | null> {
  return dispatcher.hasWorker(WEBHOOKS_QUEUE).then((hasWorker) => (hasWorker ? null : NO_WORKER), messageOf);
}
