import { VendorError } from '@world/http';
import { type Budget, Stopped, type StopReason } from './limits';

/** How a run went. */
export interface Outcome {
  /** Why it ended early, if it did. */
  stopped?: { reason: StopReason; message: string };
  tokens: number;
}

/** Runs a loop to its end. A limit, or a failure of the model or the gateway, is an outcome; a bug is thrown. */
export async function outcomeOf(loop: Promise<void>, budget: Budget): Promise<Outcome> {
  try {
    await loop;
    return { tokens: budget.tokens };
  } catch (error) {
    if (!(error instanceof Stopped || error instanceof VendorError)) throw error;
    const reason = error instanceof Stopped ? error.reason : 'error';
    return { stopped: { reason, message: error.message }, tokens: budget.tokens };
  }
}
