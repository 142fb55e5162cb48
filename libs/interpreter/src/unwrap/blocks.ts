import { reasoningTags } from '@world/common';
import { endOfLine, matchAt, peekLine, wordSet } from '../characters';
import { readStatement } from '../shell/statement';
import { endOfBrackets } from '../syntax/brackets';
import { HEREDOC, heredocIn } from '../syntax/heredoc';
import { readLiteralFence } from '../syntax/literal-blocks';

/**
 * A stretch of a message with a beginning and an end of its own.
 * `code` may hold commands, a `call` is a tool call, and nothing in an `aside` or `output` is ever read.
 */
export interface Block {
  kind: 'code' | 'call' | 'aside' | 'output';
  body: string;
  end: number;
  closed: boolean;
  /** It is a fence in a programming language, or a call as a program would write it. */
  isSource?: boolean;
  /** The label of a fence. */
  language?: string;
}

const CODE_TAGS = wordSet(`
  cmd command commands run execute execute_command execute_bash action bash shell terminal console cli code pre kbd
  input response answer final final_answer
`);
const CALL_TAGS = wordSet(
  'tool_call tool_calls tool_use tool function function_call function_calls invoke use_mcp_tool',
);
const ASIDE_TAGS = wordSet('analysis ooc outside example quote blockquote chat_history history conversation');
/** A fence with any other label holds source code. */
const COMMAND_FENCE =
  /^$|sh(?:ell)?$|^(?:console|term|te?xt|plain|cmd|command|cli|action|tool|json|xml|m(?:ark)?d|exo|world)/i;
const OUTPUT_TAG = /output|result|tool_response|observation|stdout/;

const FENCE = /(`{3,20}|~{3,20}) ?([\w+-]{0,30})(?: \w{1,20}=[^\n]{0,80})?[^\S\n]{0,20}\n/y;
/** A fence with the command where its language would be, or backticks around several lines. */
const LONG_CODE = /(```|`)(?=[a-z][\w-]{0,40} [^`\n]{1,2000}\n)/y;
const TAG = /<(?:\w{1,20}:)?([a-z][\w-]{0,40})(?:[ =][^<>\n]{0,300})?>/iy;
const JSON_START = /\{\s*["']|\[\s*\{/y;
const FUNCTION_CALL = /\[?(?:print\()?[a-z][\w.]{0,80}\((?:\w{1,40} ?= ?)?["'{]/y;
const SCREEN = /World Interface \| \d/y;
const ASIDES: [open: RegExp, close: RegExp][] = [
  [/<!--/y, /-->/g],
  [/\/\*/y, /\*\//g],
  [/\[OOC\]/iy, /\[\/OOC\]/gi],
  [/\(\(/y, /\)\)/g],
  [/\(OOC\b/iy, /\)(?=\s*$)/gm],
  [/\[OOC\b/iy, /\]/g],
];

/** The block that opens at `at`. One that is never closed runs to the end. */
export function blockAt(source: string, at: number): Block | undefined {
  const fence = matchAt(FENCE, source, at);
  if (fence) {
    const isSource = !COMMAND_FENCE.test(fence[2]!);
    return {
      kind: 'code',
      isSource,
      language: fence[2],
      ...fenced(source, at + fence[0].length, fence[1]!, isSource),
    };
  }
  if (opensReasoning(source, at)) return reasoning(source, at);
  const ticks = matchAt(LONG_CODE, source, at)?.[1];
  if (ticks) return until(new RegExp(String.raw`${ticks}\r?$`, 'gm'), 'code', source, at + ticks.length);
  const tag = matchAt(TAG, source, at);
  if (tag) return tagged(source, at, tag[0], tag[1]!.toLowerCase());
  if (matchAt(SCREEN, source, at)) return until(/^Next:.*(?:\n.+)*/gm, 'output', source, at);

  const isSource = matchAt(FUNCTION_CALL, source, at) !== null;
  if (isSource || matchAt(JSON_START, source, at)) {
    const end = isSource ? endOfLine(source, at) : (endOfBrackets(source, at) ?? source.length);
    return { kind: 'call', body: source.slice(at, end), end, closed: true, isSource };
  }
  const aside = ASIDES.find(([open]) => matchAt(open, source, at));
  return aside && until(aside[1], 'aside', source, at + 2);
}

/** Whether a thought, a closing tag or a pasted screen begins here. */
export function opensAside(source: string, at: number): boolean {
  return source.startsWith('</', at) || opensReasoning(source, at) || matchAt(SCREEN, source, at) !== null;
}

/** Where a block opens in the middle of a line of prose: a thought anywhere, anything else after a sentence. */
export function findBlockIn(line: string): number | undefined {
  for (const { 0: mark, 1: name = '', index } of line.matchAll(/<([\w:-]{1,40})[ =>]|<!--|```|\{"/g)) {
    if (index === 0 || line[index - 1] === '`') continue;
    const tag = name.toLowerCase();
    const isAside =
      mark === '<!--' ||
      ((ASIDE_TAGS.has(tag) || opensReasoning(line, index)) &&
        !/^ \p{Ll}/u.test(line.slice(index + mark.length, index + mark.length + 2)));
    const isKnown = !name || CODE_TAGS.has(tag) || CALL_TAGS.has(tag);
    if (isAside || (isKnown && /[.:!?] ?$/.test(line.slice(Math.max(0, index - 2), index)))) return index;
  }
  return undefined;
}

function opensReasoning(source: string, at: number): boolean {
  const [tag] = /[<[◁]/.test(source.charAt(at)) ? reasoningTags(peekLine(source, at)) : [];
  return tag?.start === 0 && !tag.closes;
}

function reasoning(source: string, at: number): Block {
  let name: string | undefined;
  for (const tag of reasoningTags(source.slice(at))) {
    name ??= tag.name;
    if (tag.closes && tag.name === name) return { kind: 'aside', body: '', end: at + tag.end, closed: true };
  }
  return { kind: 'aside', body: '', end: source.length, closed: false };
}

/** A closing fence may share the last line. One in a heredoc is data, as in a README that is being written. */
function fenced(source: string, start: number, marks: string, isSource: boolean): Omit<Block, 'kind'> {
  let mayNest = !isSource;
  for (let at = start, end; at < source.length; at = end + 1) {
    end = endOfLine(source, at);
    const line = source.slice(at, end + 1);
    const close = line.indexOf(marks);
    if (close >= 0 && /^[`~]+\s*$/.test(line.slice(close))) {
      return { body: source.slice(start, at + close), end, closed: true };
    }
    if (mayNest && close >= 0 && matchAt(FENCE, source, at + close)) {
      const innerEnd = endOfInner(source, at + close, marks);
      mayNest = innerEnd !== undefined;
      end = innerEnd ?? end;
    }
    if (isSource || !matchAt(HEREDOC, line, 0)) continue;
    // In an indented fence, the closing word is indented too.
    const indented = source.startsWith(' ', start) ? heredocIn(source, at, end) : undefined;
    end = (indented ?? readStatement(source, at)).end;
  }
  const body = source.slice(start).trimEnd();
  const closed = body.endsWith(marks);
  return { body: closed ? body.slice(0, -marks.length) : body, end: source.length, closed };
}

/** A fence that names a language lies inside another if a bare one follows it, which then closes the outer. */
function endOfInner(source: string, at: number, marks: string): number | undefined {
  const inner = readLiteralFence(source, at);
  const next = inner?.closed ? source.indexOf(marks, inner.end) : -1;
  return next >= 0 && peekLine(source, next) === marks ? endOfLine(source, inner!.end) : undefined;
}

function tagged(source: string, at: number, opener: string, name: string): Block {
  const start = at + opener.length;
  if (opener.endsWith('/>') || name === 'br') return { kind: 'call', body: opener, end: start, closed: true };
  const block = until(new RegExp(String.raw`</(?:\w{1,20}:)?${name}\s?>`, 'gi'), 'aside', source, start);
  if (CALL_TAGS.has(name)) return { ...block, kind: 'call', body: source.slice(at, block.end) };
  if (CODE_TAGS.has(name)) return { ...block, kind: 'code' };
  return OUTPUT_TAG.test(name) ? { ...block, kind: 'output' } : block;
}

function until(closer: RegExp, kind: Block['kind'], source: string, start: number): Block {
  const match = matchAt(closer, source, start);
  if (!match) return { kind, body: source.slice(start), end: source.length, closed: false };
  return { kind, body: source.slice(start, match.index), end: match.index + match[0].length, closed: true };
}
