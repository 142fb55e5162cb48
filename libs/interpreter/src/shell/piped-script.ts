import { endOfLine, glimpse, trim } from '../characters';
import { kindOfLine, turnsToProse } from './line-kind';
import { isProgram } from './programs';
import { readStatement } from './statement';

const BLOCK = /(?:^|[|;&] *)(?:(?:while|until|for|if|case) |\{ )/;
/** These take a word to look for, which may be any word of a sentence. */
const TAKES_WORD = /^(?:[ef]?grep|rg|sed|awk|jq|tr|tee) \S+(?: \||$)/;
const SLOT = /(?<!\S)<[a-z][\w -]{0,40}>(?!\S)/i;
const NOT_CLEAR =
  'It is not clear that what follows | is a command. To run it as it stands, put the whole line after shell run.';

/** Reads the shell's part of a pipe: the rest of the statement, up to an OS command that is chained to it. */
export function readPipedScript(
  source: string,
  start: number,
  startsCommand: (at: number) => boolean,
  followsReads: boolean,
): { script?: string; problem?: string; end: number } {
  const line = glimpse(source, start);
  if (!isBash(line, followsReads)) return { problem: NOT_CLEAR, end: endOfLine(source, start) };
  const { end, closed } = readStatement(source, start, BLOCK.test(line) ? undefined : startsCommand);
  const script = trim(source.slice(start, end));
  if (closed && !/(?:\||&&)$/.test(script)) return { script, end };
  return { problem: 'What follows | looks cut off. Send it whole.', end };
}

/**
 * A few plain words are more likely a remark, or a cell of a table, than a program that we do not know. One such word
 * is tried after reads, since nothing has been done if it fails.
 */
function isBash(line: string, followsReads: boolean): boolean {
  const [stage = ''] = line.split(/ &&|;/, 1);
  const [program = ''] = stage.split(/[\s|]/, 1);
  const isSlot = SLOT.test(line.replace(/"[^"]*"|'[^']*'/g, '""'));
  if (!program || isSlot || turnsToProse(stage)) return false;
  const kind = kindOfLine(stage, { functions: new Set(), hasBlock: false });
  if (kind === 'possible') return followsReads && /^\S+(?: [\d.]+)?$/.test(stage);
  return (
    kind === 'code' ||
    (kind === 'unclear' && isProgram(program) && (/ -\w/.test(stage) || TAKES_WORD.test(stage)))
  );
}
