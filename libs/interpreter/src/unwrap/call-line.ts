import { parseLooseJson } from '@world/common';
import { wordSet } from '../characters';
import { type Action, type Catalogue, hasLiteralFlag } from '../names/catalogue';
import { findJoined, findName, startsCommand } from '../names/find-name';
import { flagSpecOf, readsAsJson } from '../syntax/flag-values';
import { quoteLiteral } from '../syntax/literal-quotes';
import { CONTENT_NAMES, TEXT_NAMES } from '../syntax/text-sources';
import type { ToolCall } from './tool-calls';

const COMMAND_KEYS = ['command', 'cmd', 'command_line', 'input'];
const GENERIC_TOOLS = wordSet('run execute exec bash sh world');
const PATH_KEYS = wordSet('file_path filepath filename file_name file');
const TOOL_KEYS = wordSet('id timeout timeout_ms cwd workdir');

/** The command line that a tool call stands for, if any. It is then read like any other line. */
export function lineOfCall(catalogue: Catalogue, call: ToolCall): string | undefined {
  const { name, literals } = call;
  const { argv, ...args } = call.args;
  const words = argv === undefined ? '' : ` ${commandIn(argv)}`;
  const joined = findJoined(catalogue, name.slice(0, 200));
  const action = joined?.certainty === 'guess' ? undefined : joined?.items[0];
  if (action?.spec.otherFlags) return `${action.environment} ${action.spec.name}${formatWhole(call, action)}`;
  if (action) {
    return `${action.environment} ${action.spec.name}${words}${formatArguments(args, action, literals)}`;
  }

  const key = COMMAND_KEYS.find((candidate) => candidate in args) ?? '';
  const { [key]: held, ...others } = args;
  const command = `${commandIn(held) ?? ''}${words}`.trim();
  const namesCommand = !GENERIC_TOOLS.has(name) && findName(catalogue, name, 0) !== undefined;
  if (!namesCommand || startsCommand(catalogue, command, 0)) {
    return command ? withExtras(catalogue, command, others) : undefined;
  }
  const [line, rest] = key === 'input' ? [name, args] : [`${name} ${command}`, others];
  const named = findName(catalogue, line, 0)?.actions[0];
  const isWhole = named && (named.spec.otherFlags ?? hasLiteralFlag(named.spec));
  return line + formatArguments(rest, isWhole ? named : undefined, literals);
}

/** Beside a whole line, other arguments are the tool's own, such as a timeout. A risky or literal command must account for them. */
function withExtras(catalogue: Catalogue, line: string, extras: Record<string, unknown>): string {
  const naming = findName(catalogue, line, 0);
  const action = naming?.actions[0];
  if (!action) return line;
  if (naming.end === line.length) return line + formatArguments(extras, action);
  if (action.spec.text?.kind === 'verbatim' && !naming.missing) {
    const script = line.slice(naming.end);
    return script.startsWith(' --')
      ? line
      : line.slice(0, naming.end) + flagsOfScript(extras, action) + script;
  }
  const { spec, flags } = action;
  const isStrict = spec.effect === 'risky' || Boolean(spec.otherFlags) || hasLiteralFlag(spec);
  const isOwn = (key: string) => flags.known(key) ?? (isStrict && !TOOL_KEYS.has(key));
  const own = Object.entries(extras).filter(([key]) => isOwn(key));
  return own.length > 0 ? line + formatArguments(Object.fromEntries(own), action) : line;
}

function commandIn(value: unknown): string | undefined {
  if (!Array.isArray(value)) return typeof value === 'string' ? value.trim() : undefined;
  const words = value.map(textOf);
  if (words[1] === '-c' || words[1] === '-lc') return words[2];
  return words.map((word) => (/\s/.test(word) ? quote(word) : word)).join(' ');
}

function formatArguments(
  args: Record<string, unknown>,
  action?: Action,
  literals: ToolCall['literals'] = {},
): string {
  if (action?.spec.otherFlags) return formatWhole({ args }, action);
  const { text } = action?.spec ?? {};
  const isText = (key: string) =>
    !action?.flags.known(key) &&
    (TEXT_NAMES.has(key) ||
      key === 'command' ||
      text?.name.split(' ').includes(key) ||
      (action?.isOnFiles && PATH_KEYS.has(key)));
  const isLiteral = (key: string) => {
    const name = action?.flags.known(key)?.items[0] ?? (CONTENT_NAMES.has(key) ? text?.rest : undefined);
    return name !== undefined && action?.spec.flags?.[name]?.literal === true;
  };
  const entries = Object.entries(args).filter(
    ([key, value]) => value !== null && (value !== '' || isLiteral(key)),
  );
  const texts = entries.filter(([key]) => isText(key) && !isLiteral(key));
  if (text?.kind === 'verbatim' || text?.kind === 'command') {
    return `${flagsOfScript(args, action!)} ${textOf(texts[0]?.[1] ?? '')}`;
  }

  const isKey = (key: string) => Number(/id$|^name$/.test(key));
  texts.sort(([a], [b]) => isKey(b) - isKey(a));
  const flags = entries.filter((entry) => !texts.includes(entry));
  return [
    ...texts.map(([, value]) => ` ${quote(textOf(value))}`),
    ...flags.map(([key, value]) => {
      if (!isLiteral(key)) return ` --${key.replace(/[^\w-]/g, '_')}=${quote(textOf(value))}`;
      return ` --${action?.flags.known(key) ? key : text?.rest} ${quoteLiteral(literals[key] ?? textOf(value))}`;
    }),
  ].join('');
}

/** The flags that stand before a script. Many tools count their timeout in milliseconds, so a large one is left out. */
function flagsOfScript(args: Record<string, unknown>, { flags }: Action): string {
  return Object.entries(args)
    .filter(([key, value]) => flags.exact(key) && /^(?:true|[1-9]\d{0,2})$/.test(textOf(value)))
    .map(([key, value]) => ` --${key}=${textOf(value)}`)
    .join('');
}

/** For a command with `otherFlags`, the arguments stay one JSON object, with their own names and types. */
function formatWhole({ args, notes = {}, untyped }: Omit<ToolCall, 'name'>, { spec, flags }: Action): string {
  const nameOf = (key: string) => flags.known(key)?.items[0];
  const members = [...Object.entries(notes).filter(([key]) => nameOf(key)), ...Object.entries(args)];
  const lacksText = spec.text && !members.some(([key]) => nameOf(key) === spec.text?.flag);
  const text = members.find(([key]) => lacksText && !nameOf(key) && (TEXT_NAMES.has(key) || key === 'argv'));
  const rest = members
    .filter((member) => member !== text)
    .map(([key, value]): [string, unknown] => {
      const isJson = untyped && readsAsJson(textOf(value), flagSpecOf(spec, nameOf(key) ?? key));
      const [typed = value] = ((isJson && parseLooseJson(`[${textOf(value)}]`)) || []) as unknown[];
      return [key, typed];
    });
  const object = rest.length > 0 ? ` ${JSON.stringify(Object.fromEntries(rest))}` : '';
  // Without its text the object would be taken for that, so an empty one holds the place.
  return (lacksText ? ` ${quote(text ? (commandIn(text[1]) ?? textOf(text[1])) : '')}` : '') + object;
}

function textOf(value: unknown): string {
  return typeof value === 'string' ? value : JSON.stringify(value);
}

function quote(text: string): string {
  return `"${text.replace(/["\\]/g, '\\$&')}"`;
}
