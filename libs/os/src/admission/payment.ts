import type { Outcome } from '@world/jobs';
import type { Flight } from '../dispatch/launcher';

/** What a key's budgets said to one command. */
export class Payment {
  static readonly FREE = new Payment();

  constructor(
    readonly denial?: Outcome,
    private readonly giveBack?: () => Promise<void>,
  ) {}

  /** If this fails, the budget errs on the safe side. */
  async refund(): Promise<void> {
    await this.giveBack?.().catch(() => {});
  }

  /** Passes a launch on, and refunds it if the command turns out never to run. */
  cover(launch: Promise<Flight>): Promise<Flight> {
    if (!this.giveBack) return launch;
    const refundIfUnused = async (outcome: Outcome) => {
      if (outcome.neverRan) await this.refund();
      return outcome;
    };
    return launch.then(
      (flight) => ({ ...flight, outcome: flight.outcome.then(refundIfUnused) }),
      async (error: unknown) => {
        await this.refund();
        throw error;
      },
    );
  }
}
