/** The queues cannot take a job now. */
export class QueueUnavailableError extends Error {
  override readonly name = 'QueueUnavailableError';

  constructor(cause?: unknown) {
    const isFull = cause instanceof Error && cause.message.includes('OOM');
    super(`The job queue is unavailable: Redis is ${isFull ? 'out of memory' : 'not answering'}.`, { cause });
  }
}

/** There is no room for another job now. The message names the limit. */
export class QueueFullError extends Error {
  override readonly name = 'QueueFullError';

  static ofQueue(queue: string): QueueFullError {
    return new QueueFullError(`The ${queue} queue is full (WORLD_QUEUE_DEPTH).`);
  }
}
