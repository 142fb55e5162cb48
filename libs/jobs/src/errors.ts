/** The queues cannot take a job now. */
export class QueueUnavailableError extends Error {
  override readonly name = 'QueueUnavailableError';

  constructor(cause?: unknown) {
    const isFull = cause instanceof Error && cause.message.includes('OOM');
    super(`The job queue is unavailable: Redis is ${isFull ? 'out of memory' : 'not answering'}.`, { cause });
  }
}

export class QueueFullError extends Error {
  override readonly name = 'QueueFullError';

  constructor(queue: string) {
    super(`The ${queue} queue is full (WORLD_QUEUE_DEPTH).`);
  }
}
