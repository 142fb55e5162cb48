import { VendorError } from '@world/http';
import { CommandError } from '@world/sdk';
import { DatabaseUnavailableError } from '@world/store';
import { WebError } from '@world/web';

const EXPLAINED = [CommandError, VendorError, WebError, DatabaseUnavailableError];

/** Awaits a step that comes before the act itself. However it fails, the outcome is known: nothing was done. */
export async function beforeSending<Value>(step: Promise<Value>, outcome: string): Promise<Value> {
  try {
    return await step;
  } catch (cause) {
    if (!EXPLAINED.some((kind) => cause instanceof kind)) throw cause;
    const hints = cause instanceof CommandError ? cause.options.hints : undefined;
    throw new CommandError(`${outcome} ${(cause as Error).message}`, { cause, hints });
  }
}

export const NOT_POSTED = 'Nothing was posted.';
export const NOT_CHANGED = 'Nothing was changed.';
export const IMAGE_FAILED = 'Nothing was posted, as the image failed.';
