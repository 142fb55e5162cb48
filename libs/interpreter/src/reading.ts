import { endOfLine, glimpse, isEndOfLine, skipSpaces, trim } from './characters';
import { doubtAbout, isDangerous } from './doubts';
import { type Draft, draftCommand, lineOf } from './draft';
import { formatCommand } from './format';
import type { Offer, ParsedCommand } from './interpretation';
import { endsAsStatement, hasPredicate, startsWithLittleWord } from './mentions/sentences';
import { isCapitalised, isSpeech } from './mentions/speech';
import type { Catalogue } from './names/catalogue';
import { findName, type Naming } from './names/find-name';
import { readQuoted } from './syntax/quotes';

/** One command, read and judged by itself, without the words around it. */
export type Reading = Understood | Unknown;

export interface Understood extends Draft {
  kind: 'understood';
  end: number;
  /** What to say instead of running it. */
  offer?: Offer;
  dangerous: boolean;
  verbatim: boolean;
  /** It is spelled just as it was declared. */
  exact: boolean;
  /** Its text is unquoted prose, which a next line might continue. */
  openEnded: boolean;
}

/** It names an environment, but none of its actions. */
export interface Unknown {
  kind: 'unknown';
  environment?: string;
  end: number;
}

const MOST_RIVALS = 4;

/** Reads the command that begins at `start`, or nothing if those words are prose. */
export function readCommand(
  catalogue: Catalogue,
  source: string,
  start: number,
  nested = false,
): Reading | undefined {
  const naming = findName(catalogue, source, start);
  if (!naming) return undefined;
  if (naming.actions.length === 0) return readUnknown(naming, source, start);

  const drafts = naming.actions
    .slice(0, MOST_RIVALS)
    .map((action) => draftCommand(catalogue, action, naming, source, start));
  const { spec, command } = drafts[0]!;
  if (spec.text?.kind === 'command' && command.text && drafts.length === 1) {
    return nested ? readUnknown(naming, source, start) : readOuter(catalogue, drafts[0]!, source, start);
  }

  const candidates = drafts.filter((draft) => !isSpeech(draft));
  const fitting = candidates.filter(fits);
  const [draft, ...rivals] = fitting.length > 0 ? fitting : candidates;
  if (!draft) return undefined;
  const tie = { reason: 'That could mean more than one command.', lines: [draft, ...rivals].map(lineOf) };
  const { args } = draft;
  const kind = draft.spec.text?.kind ?? 'prose';
  return {
    ...draft,
    kind: 'understood',
    end: args.end,
    offer: rivals.length > 0 ? tie : doubtAbout(draft),
    dangerous: isDangerous(draft.spec),
    verbatim: kind === 'verbatim',
    exact: naming.certainty === 'declared' && !draft.command.corrected && !args.respelled && !args.cutOff,
    openEnded: ['prose', 'keyed', 'unparsed'].includes(kind) && endsUnquoted(draft),
  };
}

/** Whether the action has a use for the arguments, which tells rivals apart. */
function fits({ command, spec, args }: Draft): boolean {
  return !args.stray && (command.text !== '' || !spec.text || Boolean(spec.text.optional));
}

function endsUnquoted({ command, args }: Draft): boolean {
  const last = args.values.at(-1);
  return last !== undefined && !last.quotes && command.typed.endsWith(last.text);
}

function readUnknown({ environment, end }: Naming, source: string, start: number): Unknown | undefined {
  const rest = glimpse(source, end);
  const isSentence =
    hasPredicate(rest.split(/["“]/, 1)[0]!) || endsAsStatement(rest) || startsWithLittleWord(rest);
  if (isSentence || (isCapitalised(source.charAt(start)) && !/["“\d]|--/.test(rest))) return undefined;
  // Lines inside its quoted text are not commands.
  const quote = rest.search(/(?<!\S)["“']/);
  const quoted = quote < 0 ? undefined : readQuoted(source, skipSpaces(source, end) + quote);
  return { kind: 'unknown', environment, end: endOfLine(source, quoted?.end ?? end) };
}

/** A command such as `jobs start` is as safe, and as certain, as the command inside it. */
function readOuter(catalogue: Catalogue, outer: Draft, source: string, start: number): Reading | undefined {
  const at = skipSpaces(source, outer.naming.end);
  const quoted = readQuoted(source, at);
  const isQuoted = quoted?.closed === 'cleanly' && isEndOfLine(source, skipSpaces(source, quoted.end));
  const inner = isQuoted
    ? readCommand(catalogue, outer.command.text, 0, true)
    : readCommand(catalogue, source, at, true);
  const { environment, action } = outer.command;
  if (inner?.kind !== 'understood' || (isQuoted && inner.end < outer.command.text.length)) {
    return readUnknown({ ...outer.naming, environment }, source, start);
  }

  const end = isQuoted ? quoted.end : inner.end;
  const guessed = outer.naming.certainty === 'guess';
  const { text, flags } = inner.spec;
  const command: ParsedCommand = {
    environment,
    action,
    text: formatCommand(inner.command, inner.spec),
    flags: {},
    corrected: guessed || inner.command.corrected,
    typed: trim(source.slice(start, end)),
    inner: inner.command,
    ...(inner.command.ignored && { ignored: inner.command.ignored }),
    ...(inner.command.templates && { templates: { text: [], flags: {}, innerGrammar: { text, flags } } }),
  };
  const doubt =
    inner.offer ??
    doubtAbout({
      ...inner,
      command: { ...inner.command, corrected: command.corrected, typed: command.typed },
    });
  const offer = doubt && { ...doubt, lines: doubt.lines.map((line) => `${environment} ${action} ${line}`) };
  const exact = inner.exact && outer.naming.certainty === 'declared';
  return { ...inner, command, spec: outer.spec, naming: outer.naming, end, offer, exact };
}
