import { endOfLine, matchAt, peekLine, trim } from '../characters';
import { PIPE_BELOW } from '../syntax/signs';
import { kindOfLine, turnsToProse } from './line-kind';
import { isProgram } from './programs';
import { readStatement } from './statement';

const QUOTED = /"[^"\\]*(?:\\.[^"\\]*)*"?|'[^']*'?/gs;
const OPENS_BLOCK = /(?<=^|[|;&] ?|\b(?:do|then|else) )(?:while|until|for|if|case|\{)(?= |$)/g;
const CLOSES_BLOCK = /(?<=^|[;&] ?)(?:done|fi|esac|\})(?![\w-])/g;
const AWAITS_MORE = /(?:\||&&)$/;
/** One program with its words, and the `|` after it. */
const PIPED_PROGRAM = /((?:"(?:[^"\\\n]|\\.)*"|'[^'\n]*'|\\.|2>&1|[^|;&()`#"'\\\n])+)\|(?![|&]) */y;
const MOST_LINES = 200;
/** These take a word to look for, which may be any word of a sentence. */
const TAKES_WORD = /^(?:[ef]?grep|rg|sed|awk|jq|tr|tee) \S+(?: \||$)/;
const SLOT = /(?<!\S)<[a-z][\w -]{0,40}>(?!\S)/i;
const NOT_CLEAR =
  'It is not clear that what follows | is a command. To run it as it stands, put the whole line after shell run.';

/** Each run of plain programs that begins at `start` and is piped on, shortest first. `next` is where it is piped to. */
export function* filtersAt(
  source: string,
  start: number,
  followsReads: boolean,
): Generator<{ filter: string; next: number }> {
  const line = peekLine(source, start);
  if (!isBash(line, followsReads)) return;
  for (let at = 0, match; (match = matchAt(PIPED_PROGRAM, line, at)); at += match[0].length) {
    const next = at + match[0].length;
    // Only bash can fill in a substitution.
    if (line.includes('$(', next)) return;
    yield { filter: trim(line.slice(0, at + match[1]!.length)), next: start + next };
  }
}

/** Reads the shell's part of a pipe: the rest of the statement, with any loop that it opens, up to an OS command that is chained to it. */
export function readPipedScript(
  source: string,
  start: number,
  startsCommand: (at: number) => boolean,
  followsReads: boolean,
): { script?: string; problem?: string; end: number } {
  const line = peekLine(source, start);
  if (!isBash(line, followsReads)) return { problem: NOT_CLEAR, end: endOfLine(source, start) };
  let [script, end, depth] = ['', start, 0];
  for (let at = start, lines = 0; lines < MOST_LINES; lines++) {
    const isInBlock = depth > 0 || count(OPENS_BLOCK, peekLine(source, at)) > 0;
    const statement = readStatement(source, at, isInBlock ? undefined : startsCommand);
    const text = source.slice(at, (end = statement.end)).replace(/\r$/, '');
    script += text;
    depth += count(OPENS_BLOCK, text) - count(CLOSES_BLOCK, text);
    if (!statement.closed) break;
    const gap = matchAt(PIPE_BELOW, source, end)?.[0];
    if (!gap && depth <= 0 && !AWAITS_MORE.test(trim(text))) return { script: trim(script), end };
    if (source[end] !== '\n') break;
    // Bash takes no `|` at the start of a line.
    script += gap ? ' ' : '\n';
    at = end + (gap?.length ?? 1);
  }
  return { problem: 'What follows | looks cut off. Send it whole.', end };
}

/** Counts keywords in the first line of a statement, since the others are quoted text or a heredoc. */
function count(keyword: RegExp, statement: string): number {
  return trim(statement.replace(QUOTED, '""').split('\n', 1)[0]!).match(keyword)?.length ?? 0;
}

/**
 * A few plain words are more likely a remark, or a cell of a table, than a program that we do not know. One such word
 * is tried after reads, since nothing has been done if it fails.
 */
function isBash(line: string, followsReads: boolean): boolean {
  const [stage = ''] = line.split(/ &&|;/, 1);
  const [program = ''] = stage.split(/[\s|]/, 1);
  const isSlot = SLOT.test(line.replace(QUOTED, '""'));
  if (!program || isSlot || turnsToProse(stage)) return false;
  const kind = kindOfLine(stage, { functions: new Set(), hasBlock: false });
  if (kind === 'possible') return followsReads && /^\S+(?: [\d.]+)?$/.test(stage);
  return (
    kind === 'code' ||
    (kind === 'unclear' && isProgram(program) && (/ -\w/.test(stage) || TAKES_WORD.test(stage)))
  );
}
