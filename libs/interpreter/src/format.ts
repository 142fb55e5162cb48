import { fenced, HIDDEN } from '@world/common';
import type { CommandSpec, FlagSpec } from '@world/sdk';
import type { CommandCall, ParsedCommand, Pipe } from './interpretation';
import { startsWithPredicate } from './mentions/sentences';
import { HELP, OS } from './names/catalogue';
import { SHOWING_VERBS } from './names/words';
import { readScript } from './shell/script';
import { flagSpecOf, isBareLiteral } from './syntax/flag-values';
import { quoteLiteral } from './syntax/literal-quotes';
import { holdsPlaceholder, isUsageSlot } from './syntax/placeholders';
import { isBarePath } from './syntax/signs';
import { wrapperIn } from './syntax/wrapper';

type Grammar = Pick<CommandSpec, 'text' | 'flags'>;
type Line = CommandCall & Pick<ParsedCommand, 'pipe'>;
type SpecOf = (call: CommandCall) => Grammar;
type Write = (text: string) => string;

const PLAIN_WORD = /^[\p{L}\p{N}@_/~](?:[\p{L}\p{N}@_/~.:?=%+#,-]|&(?!&))*(?<![.:?,&])$/u;
const PLAIN_FLAG = /^(?!help$)[\p{L}\p{N}_$@][\p{L}\p{N}_.-]{0,63}$/iu;
const VARIABLE_SIGN = /\$(?=[A-Za-z_{])/g;

/**
 * The canonical line of a command, which parses back to the same command. If it has a `pipe`, that is left out, but
 * its free text is quoted so that the pipe can follow.
 */
export function formatCommand(call: Line, spec: Grammar): string {
  return format(call, spec, show, call.pipe !== undefined);
}

/** What follows `formatCommand` for a command with this pipe, such as ` < a | exo create_note > b`. */
function formatPipe(pipe: Pipe, specOf: SpecOf): string {
  return pipeOf(pipe, specOf, show);
}

/** A command with its pipe, if it has one. */
export function formatLine(call: Line, specOf: SpecOf): string {
  return formatCommand(call, specOf(call)) + (call.pipe ? formatPipe(call.pipe, specOf) : '');
}

/** The same, for a command whose `$NAME`s are still to be expanded. */
export function formatWithVariables(call: Line, specOf: SpecOf): string {
  const write = (text: string) => {
    const mark = needsTripleQuotes(text) ? '"""' : '"';
    return text.includes('$') ? mark + escape(text) + mark : quote(text);
  };
  const { pipe } = call;
  return format(call, specOf(call), write, pipe !== undefined) + (pipe ? pipeOf(pipe, specOf, write) : '');
}

/** Such as `twitter post <text> [--reply_to <value>]`. */
export function usageOf(environment: string, spec: CommandSpec): string {
  const { text, flags = {} } = spec;
  const names = text?.kind === 'keyed' ? text.name.split(' ') : text ? [text.name] : [];
  const slots = names.map((name) => (text?.optional ? `[${name}]` : `<${name}>`));
  if (text?.rest) slots.push(`<${text.rest}>`);
  const options = Object.entries(flags)
    .filter(([name]) => name !== text?.flag && name !== text?.rest)
    .map(([name, flag]) => (flag.required ? flagUsage(name, flag) : `[${flagUsage(name, flag)}]`));
  if (spec.otherFlags === 'accept') options.push('[--<any name> <value>]');
  const words = text?.kind === 'verbatim' ? [...options, ...slots] : [...slots, ...options];
  return [nameOf(environment, spec.name), ...words].join(' ');
}

function flagUsage(name: string, { type = 'string', choices, literal }: FlagSpec): string {
  if (literal) return `--${name} <text>`;
  if (type === 'boolean') return `--${name}`;
  return `--${name} <${choices?.join('|') ?? (type === 'string' ? 'value' : type)}>`;
}

function pipeOf({ from, into, script, to }: Pipe, specOf: SpecOf, write: Write): string {
  const path = (text: string) => (write(text) === text && !isBarePath(text) ? `"${text}"` : write(text));
  const stages = [
    ...into.flatMap((call) => [call.filter, format(call, specOf(call), write, true)]),
    script,
  ].filter(Boolean);
  return [
    from === undefined ? '' : ` < ${path(from)}`,
    ...stages.map((stage) => ` | ${stage}`),
    to ? ` ${to.append ? '>>' : '>'} ${path(to.path)}` : '',
  ].join('');
}

function format(call: CommandCall, spec: Grammar, write: Write, isPiped: boolean): string {
  if (call.unparsed) return `${call.environment} ${call.unparsed}`;
  const { kind, rest, flag: textFlag } = spec.text ?? {};
  // After unquoted free text, a sign would be more of that text.
  const writeFree = (text: string) => (isPiped && write(text) === text ? `"${text}"` : write(text));
  const flags = Object.entries(call.flags).map(([name, value]) => {
    const flag = flagSpecOf(spec, name);
    const word = PLAIN_FLAG.test(name) || Object.hasOwn(spec.flags ?? {}, name) ? name : `"${escape(name)}"`;
    if (flag.literal) return `${name === rest && call.text ? '' : `--${word} `}${quoteLiteral(value)}`;
    if (name === rest && call.text && Object.keys(call.flags).length === 1) return writeFree(value);
    if (flag.type === 'boolean') return value === 'true' ? `--${word}` : `--${word}=${write(value)}`;
    if (isBareLiteral(value, flag)) return `--${word} ${value}`;
    return `--${word} ${(flag.type ?? 'string') === 'string' ? writeFree(value) : write(value)}`;
  });
  const isLiteral = textFlag && isBareLiteral(call.text, flagSpecOf(spec, textFlag));
  const writeText = kind === 'word' || kind === 'url' ? write : writeFree;
  const text = call.text ? [isLiteral ? call.text : formatText(call, spec, writeText)] : [];
  const words = kind === 'verbatim' ? [...flags, ...text] : [...text, ...flags];
  return [nameOf(call.environment, call.action), ...words].join(' ');
}

function formatText({ action, text }: CommandCall, spec: Grammar, write: Write): string {
  const kind = spec.text?.kind;
  if (kind === 'command') return text;
  if (kind === 'verbatim') return formatVerbatim(text);
  if (action === HELP && /^search( \w+)+$/.test(text)) return text;
  if (action === HELP && SHOWING_VERBS.has(text)) return text;
  // Unquoted, `twitter get mentions` would be read as another action.
  if (SHOWING_VERBS.has(action) && /^\p{L}[\p{L}_-]*$/u.test(text)) return `"${text}"`;
  const [, key, rest = ''] = (kind === 'keyed' && /^(\w+(?:[.:+-]\w+)*) (.*)$/s.exec(text)) || [];
  if (key && quote(key) === key) return `${key} ${write(rest)}`;
  // Unquoted, `NAME=value` would be read as a key and its text.
  return kind === 'keyed' && text.includes('=') && quote(text) === text ? `"${text}"` : write(text);
}

/** Verbatim text needs quotes or a fence only where reading it back would change it. */
function formatVerbatim(text: string): string {
  const readsBack = (line: string) => {
    const script = readScript(line, 0, { startsCommand: () => true });
    return script.text === text && !script.unclear;
  };
  const isPlain = !/^(?:--|-h$)/.test(text) && !isUsageSlot({ text }) && !startsWithPredicate(text);
  const quoted = text.includes('\n')
    ? []
    : ["''", '""', '«»', '「」'].map(([open, close]) => `${open}${text}${close}`);
  return [...(isPlain ? [text] : []), ...quoted].find(readsBack) ?? fenced(text);
}

function needsTripleQuotes(text: string): boolean {
  return holdsPlaceholder({ text }) || wrapperIn(text) !== undefined;
}

/** What stands for a secret stays a placeholder, so that a line which is copied from a screen does not run with it. */
function show(text: string): string {
  return text === HIDDEN ? text : quote(text);
}

function quote(text: string): string {
  if (needsTripleQuotes(text)) return `"""${escape(text).replace(VARIABLE_SIGN, '\\$')}"""`;
  if (PLAIN_WORD.test(text) && !startsWithPredicate(text) && !SHOWING_VERBS.has(text) && text !== HELP) {
    return text;
  }
  if (/["\\]|\$[A-Za-z_{]/.test(text) && !/['’\n]/.test(text)) return `'${text}'`;
  return `"${escape(text).replace(VARIABLE_SIGN, '\\$')}"`;
}

function escape(text: string): string {
  return text.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n');
}

function nameOf(environment: string, action: string): string {
  return environment === OS ? action : `${environment} ${action}`;
}
