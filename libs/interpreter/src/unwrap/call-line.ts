import type { Action, Catalogue } from '../names/catalogue';
import { findJoined, findName, startsCommand } from '../names/find-name';
import { TEXT_NAMES } from '../syntax/arguments';
import type { ToolCall } from './tool-calls';

const COMMAND_KEYS = ['command', 'cmd', 'command_line', 'input'];

/** The command line that a tool call stands for, if any. It is then read like any other line. */
export function lineOfCall(catalogue: Catalogue, { name, args }: ToolCall): string | undefined {
  const joined = name.length < 200 ? findJoined(catalogue, name) : undefined;
  const action = joined?.certainty === 'guess' ? undefined : joined?.items[0];
  if (action) return `${action.environment} ${action.spec.name}${formatArguments(args, action)}`;

  const key = COMMAND_KEYS.find((candidate) => candidate in args);
  const { [key ?? '']: held, ...others } = args;
  const command = commandIn(held);
  const isOurs = name !== '' && findName(catalogue, name, 0) !== undefined && !/^(run|bash|sh)$/.test(name);
  if (command === undefined) return isOurs ? name + formatArguments(args) : undefined;
  if (isOurs && !startsCommand(catalogue, command, 0)) {
    return key === 'input' ? name + formatArguments(args) : `${name} ${command}${formatArguments(others)}`;
  }
  // Beside a whole line, other arguments are the tool's own (a timeout, say), unless they can only be the command's.
  const named = findJoined(catalogue, command.slice(0, 200))?.items[0];
  if (named) return command + formatArguments(others, named);
  return others.dry_run ? `${command} --dry_run` : command;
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
