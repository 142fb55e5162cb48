import { glimpse } from '../characters';
import { readQuoted } from '../syntax/quotes';

/** The special tokens of common chat templates. Fences are matched too, since inside one a token is only text. */
const TOKEN =
  /^ {0,3}```|<[|｜][\w▁.-]{1,40}[|｜]>|<\/?s>|<(?:start|end)_of_turn>|<[be]os>|\[\/?(?:INST|TOOL_CALLS|ARGS)\]/gm;
const ENDS_TURN = /eot|eom|im_end|end_?of_?te|end.of.(?:turn|sentence)|<\/s>|<eos>|\|(?:return|call)\|/i;
const OPENS_HEADER = /start_header_id|im_start|start_of_turn|\|start\|/;
const HEADER = /^ ?(\w*)(?: to=([\w.-]+))?(?: ?json)?/;
const THOUGHT_TAG = /<(\/?)(?:think|thinking|thought|reasoning)>|\[(\/?)THINK\]/gi;
/** Two names, and the quote that opens their text. */
const TEXT_OPENER = /^[^\w\n]{0,4}\w{1,40} \w{1,40}:? (?:\d{1,20} )?(?=["“'])/gm;

/** What a token, with the header after it, says about the text that follows. */
interface Turn {
  /** How much of that text is the header. */
  length: number;
  role?: string;
  channel?: string;
  tool?: string;
}

/** What the model said aloud in its own turn: no template tokens, hidden channels or imagined next turns. */
export function ownTurn(message: string): string {
  return afterOpeningThought(withoutTemplateTokens(message));
}

function withoutTemplateTokens(message: string): string {
  let said = '';
  let hasSpoken = false;
  let aloud = true;
  let at = 0;
  for (const { token, start, end } of leakedTokens(message)) {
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

function* leakedTokens(message: string): Generator<{ token: string; start: number; end: number }> {
  let inFence = false;
  for (const { 0: token, index: start } of outsideQuotedText(message, TOKEN)) {
    const end = start + token.length;
    if (token.endsWith('```')) inFence = !inFence && !glimpse(message, end).slice(1).includes('```');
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
function afterOpeningThought(message: string): string {
  for (const { 0: tag, 1: slash, 2: bracketSlash, index } of outsideQuotedText(message, THOUGHT_TAG)) {
    if (!(slash ?? bracketSlash)) return message;
    const endsSentence = /[.!?] $/.test(message.slice(index - 2, index));
    if (endsSentence || !isSpokenOf(message, index, index + tag.length)) {
      return message.slice(index + tag.length);
    }
  }
  return message;
}

/** The matches of a pattern, less those in a command's quoted text. */
function* outsideQuotedText(message: string, pattern: RegExp): Generator<RegExpExecArray> {
  const texts = quotedTexts(message);
  let text: { start: number; end: number } | undefined = { start: 0, end: 0 };
  for (const match of message.matchAll(pattern)) {
    while (text && text.end <= match.index) text = texts.next().value;
    if (!text || match.index < text.start) yield match;
  }
}

function* quotedTexts(message: string): Generator<{ start: number; end: number }, undefined> {
  let end = 0;
  for (const { 0: names, index } of message.matchAll(TEXT_OPENER)) {
    const start = index + names.length;
    if (start < end) continue;
    const quoted = readQuoted(message, start);
    // Looking for a close that never comes takes a pass over the message, so it is done once.
    if (!quoted || quoted.closed === 'never') return;
    if (quoted.closed === 'cleanly') yield { start, end: (end = quoted.end) };
  }
}

/** A token that stands among words, or at the end of quoted ones, is being spoken of and did not leak. */
function isSpokenOf(message: string, start: number, end: number): boolean {
  const before = message.slice(Math.max(0, start - 2), start);
  const after = message.slice(end, end + 2);
  return /^["'`”]/.test(after) || (/^[^\s>\]] $/.test(before) && /^(?: \p{L}|[?.,])/u.test(after));
}
