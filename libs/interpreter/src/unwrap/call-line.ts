import { wordSet } from '../characters';
import type { Action, Catalogue } from '../names/catalogue';
import { findJoined, findName, startsCommand } from '../names/find-name';
import { TEXT_NAMES } from '../syntax/arguments';
import type { ToolCall } from './tool-calls';

const COMMAND_KEYS = ['command', 'cmd', 'command_line', 'input'];
const GENERIC_TOOLS = wordSet('run execute exec bash sh world');
const TOOL_KEYS = wordSet('id timeout timeout_ms cwd workdir');

/** The command line that a tool call stands for, if any. It is then read like any other line. */
export function lineOfCall(
  catalogue: Catalogue,
  { name, args: { argv, ...args } }: ToolCall,
): string | undefined {
  const words = argv === undefined ? '' : ` ${commandIn(argv)}`;
  const joined = findJoined(catalogue, name.slice(0, 200));
  const action = joined?.certainty === 'guess' ? undefined : joined?.items[0];
  if (action) return `${action.environment} ${action.spec.name}${words}${formatArguments(args, action)}`;

  const key = COMMAND_KEYS.find((candidate) => candidate in args) ?? '';
  const { [key]: held, ...others } = args;
  const command = `${commandIn(held) ?? ''}${words}`.trim();
  const namesCommand = !GENERIC_TOOLS.has(name) && findName(catalogue, name, 0) !== undefined;
  if (!namesCommand || startsCommand(catalogue, command, 0)) {
    return command ? withExtras(catalogue, command, others) : undefined;
  }
  return key === 'input' ? name + formatArguments(args) : `${name} ${command}${formatArguments(others)}`;
}

/** Beside a whole line, other arguments are the tool's own, such as a timeout. A risky command must account for them. */
function withExtras(catalogue: Catalogue, line: string, extras: Record<string, unknown>): string {
  const naming = findName(catalogue, line, 0);
  const action = naming?.actions[0];
  if (!action) return line;
  if (naming.end === line.length) return line + formatArguments(extras, action);
  const isOwn = (key: string) =>
    action.flags.known(key) ?? (action.spec.effect === 'risky' && !TOOL_KEYS.has(key));
  const own = Object.entries(extras).filter(([key]) => isOwn(key));
  return own.length > 0 ? line + formatArguments(Object.fromEntries(own), action) : line;
}

function commandIn(value: unknown): string | undefined {
  if (!Array.isArray(value)) return typeof value === 'string' ? value.trim() : undefined;
  const words = value.map(textOf);
  if (words[1] === '-c' || words[1] === '-lc') return words[2];
  return words.map((word) => (/\s/.test(word) ? quote(word) : word)).join(' ');
}

function formatArguments(args: Record<string, unknown>, action?: Action): string {
  const { text } = action?.spec ?? {};
  const isText = (key: string) =>
    !action?.flags.known(key) &&
    (TEXT_NAMES.has(key) || key === 'command' || text?.name.split(' ').includes(key));
  const entries = Object.entries(args).filter(([, value]) => value !== null && value !== '');
  const texts = entries.filter(([key]) => isText(key));
  if (text?.kind === 'verbatim' || text?.kind === 'command') return ` ${textOf(texts[0]?.[1] ?? '')}`;

  const isKey = (key: string) => Number(/id$|^name$/.test(key));
  texts.sort(([a], [b]) => isKey(b) - isKey(a));
  const flags = entries.filter(([key]) => !isText(key));
  return [
    ...texts.map(([, value]) => ` ${quote(textOf(value))}`),
    ...flags.map(([key, value]) => ` --${key.replace(/[^\w-]/g, '_')}=${quote(textOf(value))}`),
  ].join('');
}

function textOf(value: unknown): string {
  return typeof value === 'string' ? value : JSON.stringify(value);
}

function quote(text: string): string {
  return `"${text.replace(/["\\]/g, '\\$&')}"`;
}
