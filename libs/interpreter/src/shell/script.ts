import { endOfLine, isEndOfLine, matchAt, peekLine, skipSpaces, trim } from '../characters';
import { readUntil } from '../syntax/heredoc';
import { readQuoted, withoutOuterQuotes } from '../syntax/quotes';
import { kindOfLine, type LineKind, type Scope, turnsToProse } from './line-kind';
import { readStatement } from './statement';

export interface Script {
  text: string;
  end: number;
  /** Quotes or a fence stood around it. */
  enclosed: boolean;
  /** Nothing shows where the script ends and prose begins. */
  unclear: boolean;
  /** A quote or heredoc is left open. */
  open: boolean;
}

export interface ScriptContext {
  /** It stands in a fence or a tool call, whose end is its end unless a sentence says otherwise. */
  delimited?: boolean;
  /** Whether one of the OS's commands begins here. */
  startsCommand?: (at: number) => boolean;
}

const OWN_FENCE = /\s*(`{3,})[\w+-]{0,30}[^\S\n]*\n/y;
const BLANK_AND_COMMENT = /\s*(?:#.*)?/y;
/** How far past prose to look for more of the script. */
const REACH = 2000;

/** Reads the script that begins at `start`, and leaves the prose or the command that follows it. */
export function readScript(source: string, start: number, context: ScriptContext = {}): Script {
  const fence = matchAt(OWN_FENCE, source, start);
  if (fence) {
    const { body, end, closed } = readUntil(
      source,
      start + fence[0].length,
      (line) => line.trim() === fence[1],
    );
    return { text: withUnixBreaks(body), end, enclosed: true, unclear: !closed, open: !closed };
  }
  const { end, unclear, open } = findEnd(source, skipSpaces(source, start), context);
  const typed = withUnixBreaks(trim(source.slice(start, end)));
  const text = withoutOuterQuotes(typed);
  return { text, end, enclosed: text !== typed, unclear, open };
}

/** Bash takes a carriage return for part of a word. Those that only a heredoc has are its data, and stay. */
function withUnixBreaks(script: string): string {
  return /^[^\r\n]*\r(?:\n|$)/.test(script) ? script.replace(/\r(?=\n|$)/g, '') : script;
}

function findEnd(source: string, start: number, context: ScriptContext): Omit<Script, 'text' | 'enclosed'> {
  const { delimited, startsCommand } = context;
  const scope: Scope = { functions: new Set(), hasBlock: false };
  const quoted = readQuoted(source, start);
  const isQuoted = quoted?.closed === 'cleanly' && isEndOfLine(source, skipSpaces(source, quoted.end));
  let { end, closed } = isQuoted ? { end: quoted.end, closed: true } : readStatement(source, start);
  // Bash itself refuses one line with an open quote.
  closed ||= end <= endOfLine(source, start);
  let unclear = !delimited && !isQuoted && turnsToProse(peekLine(source, start));
  kindOfLine(peekLine(source, start), scope);

  // The last line may be a program that we do not know, or a remark.
  let doubt: 'adjoining' | 'apart' | undefined;
  while (closed) {
    const at = nextLine(source, end);
    if (at >= source.length) return { end: at, unclear: unclear || doubt === 'apart', open: false };
    const isApart = /\n\s*\n/.test(source.slice(end, at));
    let kind = kindOfLine(peekLine(source, at), scope);
    // In a script, `file read` would be the program `file`.
    const isOnlyOurs = source.startsWith('shell ', at) || (source.startsWith('file ', at) && !scope.hasBlock);
    const isCommand = startsCommand?.(at) && (isApart || !isBash(kind) || isOnlyOurs);
    if (isCommand) break;
    if (delimited && kind !== 'sentence') kind = 'code';
    if (kind === 'prose' || kind === 'sentence') {
      unclear ||= (doubt !== undefined && !isApart) || goesOn(source, at, scope, context);
      break;
    }
    // A second script's first line is most likely the file that the model expects to see.
    unclear ||= kind === 'unclear' || (!delimited && source.slice(end, at).includes('\n#!/'));
    doubt = kind !== 'possible' ? undefined : isApart ? 'apart' : (doubt ?? 'adjoining');
    ({ end, closed } = readStatement(source, at));
  }
  return { end, unclear: unclear || doubt === 'apart' || (!closed && !delimited), open: !closed };
}

function isBash(kind: LineKind): boolean {
  return kind === 'code' || kind === 'possible';
}

/** Where the next line that is neither blank nor a comment begins. */
function nextLine(source: string, from: number): number {
  let at = from;
  for (let gap; (gap = matchAt(BLANK_AND_COMMENT, source, at)![0]);) at += gap.length;
  return at;
}

/** Whether more of the script follows the prose at `from`, so that cutting there would run only a part. */
function goesOn(source: string, from: number, scope: Scope, { startsCommand }: ScriptContext): boolean {
  for (
    let at = from;
    at < Math.min(source.length, from + REACH);
    at = nextLine(source, endOfLine(source, at))
  ) {
    const line = peekLine(source, at);
    if (line.includes('```') || startsCommand?.(at)) return false;
    if (kindOfLine(line, scope) === 'code') return true;
  }
  return false;
}
