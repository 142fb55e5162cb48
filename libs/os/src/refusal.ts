import { QueueFullError, QueueUnavailableError } from '@world/jobs';
import { DatabaseUnavailableError } from '@world/store';

/** Nothing ran, for a reason that lies in the request or the installation rather than in the command. */
export class Refusal extends Error {
  override readonly name = 'Refusal';

  constructor(
    readonly reason: 'invalid' | 'busy' | 'unavailable',
    readonly code: string,
    message: string,
  ) {
    super(message);
  }

  /** The refusal that an error amounts to, if it does. */
  static from(error: unknown): Refusal | undefined {
    if (error instanceof Refusal) return error;
    if (error instanceof QueueFullError) return Refusal.forNow('busy', 'too_many_jobs', error.message);
    if (error instanceof QueueUnavailableError) {
      return Refusal.forNow('unavailable', 'queue_unavailable', error.message);
    }
    if (error instanceof DatabaseUnavailableError) {
      return Refusal.forNow('unavailable', 'database_unavailable', error.message);
    }
    return undefined;
  }

  private static forNow(reason: 'busy' | 'unavailable', code: string, cause: string): Refusal {
    return new Refusal(reason, code, `${cause} Nothing ran; try again shortly.`);
  }
}
