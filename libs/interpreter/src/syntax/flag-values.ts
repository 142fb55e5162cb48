import { isJson } from '@world/common';
import type { CommandSpec, FlagSpec } from '@world/sdk';
import { bareValue, literalValue, type Value } from './value';

const UNDECLARED: FlagSpec = { summary: '', also: 'json' };
const SCALAR = /^(?:null|true|false|-?\d+(?:\.\d+)?(?:e[+-]?\d+)?)$/;

/** A flag's declaration. One that a command accepts without declaring it takes text or JSON. */
export function flagSpecOf({ flags = {} }: Pick<CommandSpec, 'flags'>, name: string): FlagSpec {
  return Object.hasOwn(flags, name) ? flags[name]! : UNDECLARED;
}

/** Whether a flag that takes text would read this text as JSON instead. */
export function readsAsJson(text: string, { type = 'string', also }: FlagSpec): boolean {
  return type === 'string' && (also === 'json' ? isJson(text) : also === 'null' && text === 'null');
}

/** Whether quotes would change what the value is, as they do for `null` and `12`. */
export function isBareLiteral(text: string, flag: FlagSpec): boolean {
  return SCALAR.test(text) && readsAsJson(text, flag);
}

/** A quoted `"null"` or `"12"` keeps its quotes, so that the command can tell that it is text. */
export function keepingQuotes(value: Value, flag: FlagSpec): Value {
  return value.quotes && isBareLiteral(value.text, flag) ? literalValue(`"${value.text}"`, 'single') : value;
}

/** A member of a JSON object as a flag's value. There is none for a `null` that would be taken for text. */
export function memberValue(member: unknown, flag: FlagSpec): Value | undefined {
  if (member === null && (flag.type ?? 'string') === 'string' && !flag.also) return undefined;
  const isText = typeof member === 'string' && !readsAsJson(member, flag);
  return bareValue(isText ? member : JSON.stringify(member));
}
