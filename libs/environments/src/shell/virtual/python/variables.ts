import type { CommandContext } from 'just-bash';
import { NO_INPUT } from '../input';
import { ON_SCREEN } from '../live-output';

/** Linux passes no longer variable to a program. */
const LONGEST_VALUE = 128 * 1024;
const MARKS = [ON_SCREEN, NO_INPUT];

/** Python's environment. just-bash forgets what is exported under `env`, so it gets all variables. */
export function variablesOf({ env }: CommandContext): Record<string, string> {
  const passed = [...env].filter(
    ([name, value]) => /^[a-z_]\w*$/i.test(name) && !MARKS.includes(name) && value.length <= LONGEST_VALUE,
  );
  return {
    PYTHONDONTWRITEBYTECODE: '1',
    // What waits in a buffer would be lost at the time limit, and missing from `jobs show`.
    ...(env.has(ON_SCREEN) && { PYTHONUNBUFFERED: '1' }),
    ...Object.fromEntries(passed),
    PYTHONHOME: '/',
  };
}
