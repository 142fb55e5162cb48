import { QueueFullError, QueueUnavailableError } from '@world/jobs';
import { AgentDeletedError, DatabaseUnavailableError } from '@world/store';

/** A request is turned away, for a reason that lies in it or in the installation rather than in its command. */
export class Refusal extends Error {
  override readonly name = 'Refusal';

  constructor(
    readonly reason: 'invalid' | 'busy' | 'unavailable',
    readonly code: string,
    message: string,
  ) {
    super(message);
  }

  /** The refusal that an error amounts to, if it does. Only the caller can know whether anything ran, and say so in `advice`. */
  static from(error: unknown, advice = 'Try again shortly.'): Refusal | undefined {
    if (error instanceof Refusal) return error;
    const forNow = (reason: Refusal['reason'], code: string) =>
      new Refusal(reason, code, `${(error as Error).message} ${advice}`);
    if (error instanceof QueueFullError) return forNow('busy', 'too_many_jobs');
    if (error instanceof AgentDeletedError) return forNow('busy', 'agent_being_deleted');
    if (error instanceof QueueUnavailableError) return forNow('unavailable', 'queue_unavailable');
    if (error instanceof DatabaseUnavailableError) return forNow('unavailable', 'database_unavailable');
    return undefined;
  }
}
