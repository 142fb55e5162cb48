import type { Command, CommandInput, OsContext, Result } from '@world/sdk';
import type { Caller, Twitter } from '../twitter';

/** A command that is handed the back end, whichever it is. Its input has passed `validate`. */
export interface TwitterCommand extends Omit<Command, 'run'> {
  run(twitter: Twitter, input: CommandInput, caller: Caller & Pick<OsContext, 'piped'>): Promise<Result>;
}

export const CURSOR_FLAG = { cursor: { summary: 'Continue from the cursor that the last page gave' } };
