import type { Template } from '../interpretation';
import type { Quoted } from './quotes';

/** A command's text, or a flag's value. */
export interface Value {
  text: string;
  template: Template;
  quotes?: Quoted['style'];
}

const VARIABLE = /\$(?:([A-Za-z_]\w*)|\{([A-Za-z_]\w*)\})/g;
const IN_DOUBLE_QUOTES = new RegExp(String.raw`${VARIABLE.source}|\\[n"\\$]`, 'g');
const IN_UNPARSED = new RegExp(
  String.raw`${VARIABLE.source}|"[^"]*"|(?<=^|[\s=])'(?:[^']|(?<=\w)'(?=\w))*'?`,
  'g',
);

export function literalValue(text: string, quotes?: Value['quotes']): Value {
  return { text, template: [text], quotes };
}

export function bareValue(text: string): Value {
  return valueOf(split(text, VARIABLE, () => []));
}

export function quotedValue({ raw, style }: Pick<Quoted, 'raw' | 'style'>): Value {
  if (style === 'single') return literalValue(raw.replace(/\\'(?=\w)/g, "'"), style);
  const template = split(raw, IN_DOUBLE_QUOTES, (escape) => [escape === '\\n' ? '\n' : escape.slice(1)]);
  return valueOf(template, style);
}

/** Text that keeps its quotes, with variables everywhere but inside the single ones. */
export function unparsedValue(text: string): Value {
  const inQuotes = (span: string) => (span.startsWith("'") ? [span] : bareValue(span).template);
  return valueOf(split(text, IN_UNPARSED, inQuotes));
}

export function hasVariable(value?: Value): boolean {
  return value?.template.some((part) => typeof part !== 'string') ?? false;
}

/** Two values as one, such as a key and its text. */
export function joinValues(first: Value, rest: Value, between = ' '): Value {
  return valueOf([...first.template, between, ...rest.template], rest.quotes);
}

/** Cuts text at each match: a variable's name is kept as one, and `otherwise` says what any other stands for. */
function split(text: string, pattern: RegExp, otherwise: (match: string) => Template): Template {
  if (!/[$\\]/.test(text)) return [text];
  const parts: Template[number][] = [];
  let at = 0;
  for (const { 0: typed, 1: plain, 2: braced, index } of text.matchAll(pattern)) {
    const name = plain ?? braced;
    parts.push(text.slice(at, index));
    for (const part of name ? [{ name, typed }] : otherwise(typed)) parts.push(part);
    at = index + typed.length;
  }
  parts.push(text.slice(at));
  return parts;
}

function valueOf(template: Template, quotes?: Value['quotes']): Value {
  const text = template.map((part) => (typeof part === 'string' ? part : part.typed)).join('');
  return { text, template, quotes };
}
