import { skipSpaces } from '../characters';
import type { Action } from '../names/catalogue';
import type { Cursor } from './cursor';
import { flagSpecOf } from './flag-values';
import { flagAt } from './flags';
import { literalValue, type Value } from './value';

/** Takes the declared flags that stand before a script. Any other word, or a flag given again, begins the script. */
export function takeLeadingFlags(action: Action, cursor: Cursor): Map<string, Value> {
  const flags = new Map<string, Value>();
  for (;;) {
    const flag = flagAt(action, cursor.source, skipSpaces(cursor.source, cursor.at));
    if (!flag?.name || flag.certainty !== 'declared' || flags.has(flag.name)) return flags;
    cursor.at = flag.end;
    const isSwitch = flagSpecOf(action.spec, flag.name).type === 'boolean' && !flag.joined;
    if (!isSwitch) cursor.skipSpaces();
    const value = isSwitch
      ? literalValue('true')
      : (cursor.takeQuotedWord() ?? (cursor.peekToken() && cursor.takeToken()));
    flags.set(flag.name, value || literalValue(''));
  }
}
