import { findReasoning, reasoningTags, type Span } from '@world/common';
import { peekLine } from '../characters';
import { HEREDOC, readHeredoc } from '../syntax/heredoc';
import { readQuoted } from '../syntax/quotes';

/** The special tokens of common chat templates. Fences are matched too, since inside one a token is only text. */
const TOKEN =
  /(?:^ {0,3}|(?<=>))```|<[|｜][\w▁.-]{1,40}[|｜]>|<\/?s>|<(?:start|end)_of_turn>|<[be]os>|\[\/?(?:INST|TOOL_CALLS|ARGS)\]/gm;
const ENDS_TURN = /eot|eom|im_end|end_?of_?te|end.of.(?:turn|sentence)|<\/s>|<eos>|\|(?:return|call)\|/i;
const LAST_TOKEN = /(?:<[|｜][\w▁.-]{1,40}[|｜]>|<end_of_turn>|<eos>)$/;
const OPENS_HEADER = /start_header_id|im_start|start_of_turn|\|start\|/;
const HEADER = /^ ?(\w*)(?: to=([\w.-]+))?(?: ?json)?/;
/** Two names, and the quote that opens their text if one does. */
const NAMES = /^[^\w\n]{0,4}(?<name>\w{1,40}) \w{1,40}:? (?:\d{1,20} )?(?=(?<quote>["“'])|)/;
const TEXT_OPENER = new RegExp(`${NAMES.source}|${HEREDOC.source}`, 'gm');

/** Finds the end of a command with literal text that begins at `at`. `isOpen` if no mark closes that text. */
export type LiteralAt = (message: string, at: number) => { end: number; isOpen: boolean } | undefined;

/** What a token, with the header after it, says about the text that follows. */
interface Turn {
  /** How much of that text is the header. */
  length: number;
  role?: string;
  channel?: string;
  tool?: string;
}

/** The model's own reply, without template tokens, hidden reasoning channels or the next turns that it imagined. */
export function ownTurn(message: string, literalAt: LiteralAt): string {
  // Text that nothing encloses could be part of a thought that only a closing tag shows.
  const enclosedAt: LiteralAt = (source, at) => {
    const literal = literalAt(source, at);
    return literal?.isOpen ? undefined : literal;
  };
  return afterOpeningThought(withoutTemplateTokens(withoutLastToken(message), literalAt), enclosedAt);
}

/**
 * Drops a token that ends a turn from the end of a message, even inside an unclosed text. `</s>` stays, since it may
 * be HTML.
 */
export function withoutLastToken(message: string): string {
  const [token = ''] = LAST_TOKEN.exec(message.slice(-50)) ?? [];
  return ENDS_TURN.test(token) ? message.slice(0, -token.length) : message;
}

function withoutTemplateTokens(message: string, literalAt: LiteralAt): string {
  let said = '';
  let hasSpoken = false;
  let aloud = true;
  let at = 0;
  for (const { token, start, end } of leakedTokens(message, literalAt)) {
    const words = aloud ? message.slice(at, start) : '';
    said += `${words}\n`;
    hasSpoken ||= /\S/.test(words);

    const { length, role, channel, tool } = turnAfter(token, message.slice(end, end + 200));
    const isOthers = role !== undefined && !['assistant', 'model', ''].includes(role.toLowerCase());
    if (hasSpoken && (isOthers || ENDS_TURN.test(token))) return said;
    if (role !== undefined || channel !== undefined) aloud = !isOthers && channel !== 'analysis';
    if (tool && aloud) said += `<function=${tool}>`;
    at = end + length;
  }
  return aloud ? said + message.slice(at) : said;
}

function* leakedTokens(
  message: string,
  literalAt: LiteralAt,
): Generator<{ token: string; start: number; end: number }> {
  const isInText = textFinder(message, literalAt);
  let inFence = false;
  for (const { 0: token, index: start } of message.matchAll(TOKEN)) {
    const end = start + token.length;
    if (isInText(start) || !reasoningTags(token).next().done) continue;
    if (token.endsWith('```')) inFence = !inFence && !peekLine(message, end).slice(1).includes('```');
    else if (!inFence && !isSpokenOf(message, start, end)) yield { token, start, end };
  }
}

function turnAfter(token: string, text: string): Turn {
  const [header, word, tool] = HEADER.exec(text)!;
  if (OPENS_HEADER.test(token)) return { length: header.length, role: word, tool };
  if (token === '<|channel|>') return { length: header.length, channel: word, tool };
  if (token === '<|constrain|>') return { length: header.length };
  if (token === '[TOOL_CALLS]' && word) return { length: header.length, tool: word };
  if (token.endsWith('INST]')) return { length: 0, role: token === '[INST]' ? 'user' : 'assistant' };
  return { length: 0, role: /^<.(user|system|assistant|observation).>$/i.exec(token)?.[1] };
}

/** Some templates open the thought for the model, so that only its closing tag is seen. */
function afterOpeningThought(message: string, literalAt: LiteralAt): string {
  const isInText = textFinder(message, literalAt);
  const isLiteral = (start: number, end: number) =>
    isInText(start) || (isSpokenOf(message, start, end) && !/[.!?] $/.test(message.slice(start - 2, start)));
  const [first] = findReasoning(message, isLiteral);
  return first?.start === 0 ? message.slice(first.end) : message;
}

/** Tells whether a place is in a command's quoted text or in a heredoc. The places must come in order. */
function textFinder(message: string, literalAt: LiteralAt): (at: number) => boolean {
  const texts = textsIn(message, literalAt);
  let text: Span | undefined = { start: 0, end: 0 };
  return (at) => {
    while (text && text.end <= at) text = texts.next().value;
    return text !== undefined && at >= text.start;
  };
}

function* textsIn(message: string, literalAt: LiteralAt): Generator<Span, undefined> {
  let end = 0;
  for (const opener of message.matchAll(TEXT_OPENER)) {
    const start = opener.index + opener[0].length;
    if (start < end) continue;
    const isName = opener.groups?.name !== undefined;
    const literal = isName && literalAt(message, opener.index + opener[0].search(/\w/));
    if (literal) yield { start, end: (end = literal.end) };
    if (literal || (isName && !opener.groups?.quote)) continue;
    const text = opener[0].startsWith('<<')
      ? readHeredoc(message, start, opener)
      : readQuoted(message, start);
    // Looking for a close that never comes takes a pass over the message, so it is done once.
    if (!text?.closed || text.closed === 'never') return;
    if (text.closed !== 'early') yield { start, end: (end = text.end) };
  }
}

/** Whether a template token is only being talked about, as when it stands among words or at the end of quoted ones. */
function isSpokenOf(message: string, start: number, end: number): boolean {
  const before = message.slice(Math.max(0, start - 2), start);
  const after = message.slice(end, end + 3);
  return /^(?!```)["'`”]/.test(after) || (/^[^\s>\]] $/.test(before) && /^(?: \p{L}|[?.,])/u.test(after));
}
