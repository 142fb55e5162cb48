import { isEndOfLine, skipSpaces } from '../characters';
import type { Action } from '../names/catalogue';
import { type Arguments, argumentsOf } from '../syntax/arguments';
import { Cursor } from '../syntax/cursor';
import { flagSpecOf } from '../syntax/flag-values';
import { flagAt } from '../syntax/flags';
import { readQuoted, withoutOuterQuotes } from '../syntax/quotes';
import { literalValue, type Value } from '../syntax/value';
import { readScript, type Script, type ScriptContext } from './script';

const CONTINUATION = /[^\S\n]*\\\r?\n/y;
const END_OF_FLAGS = / +--(?=\s)/y;
/** A program and its arguments. `"./my tool" --timeout 5` is bash as it stands. */
const QUOTED_LINE = /["'][\w.-]+ /y;

/** Reads a script, and the command's own flags beside it. */
export function readScriptArguments(action: Action, cursor: Cursor, context: ScriptContext): Arguments {
  const flags = takeFlags(action, cursor, new Map());
  if (flags.size > 0) cursor.take(END_OF_FLAGS);
  const script = readBeforeFlags(action, cursor, flags) ?? readScript(cursor.source, cursor.at, context);
  const { text, end, enclosed, unclear, open } = script;
  return Object.assign(argumentsOf([literalValue(text, enclosed ? 'single' : undefined)], end), {
    flags,
    unclear,
    openEnded: open,
    wantsHelp: !enclosed && /^(--help|-h)$/.test(text),
  });
}

/** `"make test" --timeout 60`, in which bash would find no program. Adds those flags. */
function readBeforeFlags(
  action: Action,
  { source, at }: Cursor,
  flags: Map<string, Value>,
): Script | undefined {
  const cursor = new Cursor(source, skipSpaces(source, at));
  const quoted = cursor.sees(QUOTED_LINE) && readQuoted(source, cursor.at);
  if (!quoted || quoted.closed !== 'cleanly') return undefined;
  const text = withoutOuterQuotes(cursor.takeUpTo(quoted.end));
  const all = takeFlags(action, cursor, new Map(flags));
  cursor.skipSpaces();
  if (all.size === flags.size || !isEndOfLine(source, cursor.at)) return undefined;
  for (const [name, value] of all) flags.set(name, value);
  return { text, end: cursor.at, enclosed: true, unclear: false, open: false };
}

/** Takes declared flags, up to any other word or a flag that is given again. */
function takeFlags(action: Action, cursor: Cursor, flags: Map<string, Value>): Map<string, Value> {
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
    cursor.take(CONTINUATION);
  }
}
