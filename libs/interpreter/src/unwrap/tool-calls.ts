import { isRecord, parseLooseJson, readLooseJson } from '@world/common';
import { matchAt } from '../characters';
import { withoutOuterQuotes } from '../syntax/quotes';

/** A tool call in any vendor's notation. */
export interface ToolCall {
  name: string;
  args: Record<string, unknown>;
  /** What stood among the arguments but is most often a note, such as a `description`. */
  notes?: Record<string, unknown>;
  /** The notation has only text, so `12` may stand for a number. */
  untyped?: boolean;
  /** The arguments as a `literal` flag takes them, where the notation's usual reading would change them. */
  literals?: Record<string, string>;
}

const NAME_KEYS = ['environment', 'env', 'server_name', 'name', 'tool', 'tool_name', 'function', 'action'];
const ARGUMENT_KEYS = [
  'arguments',
  'parameters',
  'params',
  'args',
  'input',
  'action_input',
  'tool_input',
  'flags',
];
const ENVELOPE_KEYS = ['tool_calls', 'tool_call', 'function_call', 'functionCall', 'function', 'commands'];
/** What stands beside a call without being part of it. */
const NOTE_KEYS = [
  'type',
  'call_id',
  'thought',
  'thoughts',
  'reasoning',
  'reason',
  'explanation',
  'description',
];
const MOST_DEPTH = 5;

const XML_NAME =
  /<(?:\w+:)?(?:invoke|function|tool|tool_call|tool_use)(?: name=|=)["']?([\w. -]{1,100})|<(?:tool_)?name>([\w. -]{1,100})<|<tool_call>([\w.-]{1,100})\s*<arg_key>/;
const XML_ARGUMENT =
  /<(?:\w{1,20}:)?param(?:eter)?(?: name=|=)["']?((?<=")[^"<>]{1,64}|[\w.$@-]{1,64})[^<>]{0,100}>|<arg_key>([^<>]{1,64})<\/arg_key>\s*<arg_value>|<(command|cmd|text|query|url)>/g;
const XML_ARGUMENT_END = /<\/(?:\w{1,20}:)?(?:param|parameter|arg_value|command|cmd|text|query|url)>/g;
const XML_PARAMETER_END = /<\/(?:\w{1,20}:)?(?:param|parameter|arg_value)>/g;
const XML_ATTRIBUTE =
  /^<(?:run|execute|tool|tool_call|invoke)(?: name="\w+")? (?:command|cmd)="([^"]*)" ?\/>/;
const KEYWORD_ARGUMENT = /(?:\b(\w{1,64}) ?= ?)?(?:"((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)'|(\d+))/y;
const ESCAPE = /\\(?:u([\da-fA-F]{4})|x([\da-fA-F]{2})|(["'\\nrt]))/g;
const CONTROLS: Record<string, string> = { n: '\n', r: '\r', t: '\t' };
const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };

/** Reads JSON, XML and `name(key="value")` calls. One that is broken or cut off gives nothing. */
export function parseToolCalls(text: string): ToolCall[] {
  if (text.startsWith('<')) return text.split(/(?=<(?:\w{1,20}:)?invoke )/).flatMap(fromXml);
  return /^\[?\s*\{/.test(text) ? fromJson(parseLooseJson(text), 0) : fromFunction(text);
}

/** The two lines `Action: <name>` and `Action Input: <input>`. */
export function parseReAct(name: string, input: string): ToolCall {
  const text = input.trim().replace(/^(?:none|n\/a)$/i, '');
  return { name: name.trim(), args: argumentsOf(withoutOuterQuotes(text)) };
}

function fromJson(value: unknown, depth: number): ToolCall[] {
  if (depth > MOST_DEPTH) return [];
  if (Array.isArray(value)) return value.flatMap((item) => fromJson(item, depth + 1));
  if (typeof value === 'string') return [{ name: '', args: { command: value } }];
  if (!isRecord(value)) return [];
  const envelope = ENVELOPE_KEYS.find((key) => typeof value[key] === 'object' && value[key]);
  if (envelope) return fromJson(value[envelope], depth + 1);

  const holders = ARGUMENT_KEYS.filter((key) => key in value);
  // Any record may have a name. It is a tool's only beside arguments.
  const names = NAME_KEYS.filter(
    (key) => typeof value[key] === 'string' && (key !== 'name' || holders.length > 0),
  );
  const taken = [...names, ...holders, ...NOTE_KEYS, ...(holders.length > 0 ? ['id'] : [])];
  const args = Object.fromEntries([
    ...Object.entries(value).filter(([key]) => !taken.includes(key)),
    ...holders.flatMap((key) => Object.entries(argumentsOf(value[key]))),
  ]);
  const notes = Object.entries(value).filter(([key]) => holders.length === 0 && NOTE_KEYS.includes(key));
  return [{ name: names.map((key) => value[key]).join(' '), args, notes: Object.fromEntries(notes) }];
}

function argumentsOf(value: unknown): Record<string, unknown> {
  const parsed = typeof value === 'string' && value.startsWith('{') ? parseLooseJson(value) : value;
  if (isRecord(parsed)) return parsed;
  return parsed === null || parsed === '' ? {} : { [Array.isArray(value) ? 'argv' : 'input']: value };
}

function fromXml(text: string): ToolCall[] {
  const command = XML_ATTRIBUTE.exec(text)?.[1];
  if (command) return [{ name: '', args: { command: decode(command) } }];
  const name = XML_NAME.exec(text)?.slice(1).find(Boolean)?.trim() ?? '';
  const args: [string, string][] = [];
  const body = text.replace(/^(?:<[^<>]{1,300}>\s*)+/, '');
  // Tags inside the strings of a JSON call are text.
  const isJson = /^[[{]/.test(body) && text.search(XML_ARGUMENT) >= text.length - body.length;
  const lastEnd = [...text.matchAll(new RegExp(XML_PARAMETER_END))].at(-1)?.index ?? -1;
  let at = 0;
  for (const match of isJson ? [] : text.matchAll(XML_ARGUMENT)) {
    if (match.index < at) continue;
    const start = match.index + match[0].length;
    // A parameter may hold markup, such as the `</text>` of an SVG.
    const end = matchAt(!match[3] && start <= lastEnd ? XML_PARAMETER_END : XML_ARGUMENT_END, text, start);
    if (!end) return [];
    args.push([match.slice(1).find(Boolean)!, text.slice(start, end.index)]);
    at = end.index;
  }
  if (args.length > 0) {
    const read = (how: (value: string) => string) =>
      Object.fromEntries(args.map(([key, value]) => [key, how(value)]));
    return [
      { name, args: read((value) => decode(value.trim())), literals: read(literalOfXml), untyped: true },
    ];
  }

  const json = name ? text.indexOf('{') : /^[[{]/.test(body) ? text.length - body.length : -1;
  if (json >= 0) {
    const value = readLooseJson(text, json)?.value;
    return name && isRecord(value) ? [{ name, args: value }] : fromJson(value, 0);
  }
  const line = name ? '' : body.slice(0, body.includes('</') ? body.lastIndexOf('</') : undefined).trim();
  return name || line ? [{ name, args: line ? { command: line } : {} }] : [];
}

function fromFunction(text: string): ToolCall[] {
  const [head = '', name = ''] = /^\[?(?:print\()?(?:default_api\.)?([\w.]+)\(/.exec(text) ?? [];
  if (text[head.length] === '{') {
    const value = readLooseJson(text, head.length)?.value;
    return isRecord(value) ? [{ name, args: value }] : [];
  }
  const args: [string, string | number][] = [];
  const literals: [string, string][] = [];
  let at = (KEYWORD_ARGUMENT.lastIndex = head.length);
  for (let match; (match = KEYWORD_ARGUMENT.exec(text)); KEYWORD_ARGUMENT.lastIndex = at) {
    const value = (match[2] ?? match[3] ?? match[4]!).replace(/\\(["'\\n])/g, (_, c: string) =>
      c === 'n' ? '\n' : c,
    );
    const isNumber = match[4] === String(Number(value));
    args.push([match[1] ?? `input${args.length || ''}`, isNumber ? Number(value) : value]);
    if (match[1]) literals.push([match[1], unescape(match[2] ?? match[3] ?? match[4]!)]);
    at += match[0].length;
    at += /^, ?/.exec(text.slice(at, at + 2))?.[0].length ?? 0;
  }
  if (!/^\){1,2}\]?;?\s*$/.test(text.slice(at))) return [];
  return [{ name, args: Object.fromEntries(args), literals: Object.fromEntries(literals) }];
}

/** A string as Python and JavaScript read it. */
function unescape(text: string): string {
  return text.replace(ESCAPE, (_, unit?: string, byte?: string, letter: string = '') => {
    const code = unit ?? byte;
    return code ? String.fromCharCode(parseInt(code, 16)) : (CONTROLS[letter] ?? letter);
  });
}

/** Models do not escape what a parameter holds. Some put each tag on a line of its own. */
function literalOfXml(text: string): string {
  const trimmed = text.trim();
  if (trimmed.startsWith('<![CDATA[')) return decode(trimmed);
  return /^\r?\n/.test(text) ? text.replace(/^\r?\n|\r?\n[ \t]{0,80}$/g, '') : text;
}

function decode(text: string): string {
  if (text.startsWith('<![CDATA[') && text.endsWith(']]>')) return text.slice(9, -3);
  return text.replace(/&(amp|lt|gt|quot|apos);/g, (_, name: string) => ENTITIES[name]!);
}
