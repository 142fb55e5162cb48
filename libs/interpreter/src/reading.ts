import type { Effect } from '@world/sdk';
import { endOfLine, peekLine, skipSpaces, trim } from './characters';
import { doubtAbout, READS_AS_PROSE } from './doubts';
import { type Draft, draftCommand, lineOf, type Source, specsOf } from './draft';
import { formatLine } from './format';
import type { Offer, ParsedCommand } from './interpretation';
import { endsAsStatement, hasPredicate, isCapitalised, startsWithLittleWord } from './mentions/sentences';
import { isSpeech } from './mentions/speech';
import { type Catalogue, hasLiteralFlag } from './names/catalogue';
import { findName, startsCommand } from './names/find-name';
import type { Naming } from './names/naming';
import { withPipe } from './pipeline';
import { readQuoted, withoutOuterQuotes } from './syntax/quotes';

/** One command, read and judged by itself, without the words around it. */
export type Reading = Understood | Unknown;

export interface Understood extends Draft {
  kind: 'understood';
  end: number;
  /** What to say instead of running it. */
  offer?: Offer;
  /** This and the next two are those of the command inside, if there is one. */
  effect: Effect;
  verbatim: boolean;
  literal: boolean;
  /** It is spelled just as it was declared. */
  exact: boolean;
}

/** It names an environment, but none of its actions. */
export interface Unknown {
  kind: 'unknown';
  environment?: string;
  end: number;
  /** What to say, where more is known than that it is no command. */
  offer?: Offer;
}

export interface ReadOptions {
  /** It stands in a fence or a tool call. */
  delimited?: boolean;
  /** Its text goes on over the lines up to this place. */
  through?: number;
  /** It is the text of another command. */
  nested?: boolean;
}

const MOST_RIVALS = 4;

/** Reads the command that begins at `start`, or nothing if those words are prose. */
export function readCommand(
  catalogue: Catalogue,
  source: string,
  start: number,
  options: ReadOptions = {},
): Reading | undefined {
  const naming = findName(catalogue, source, start);
  if (!naming) return undefined;
  if (naming.actions.length === 0) return readUnknown(naming, source, start);

  const context: Source = {
    text: source,
    start,
    delimited: options.delimited,
    through: options.through ?? 0,
    startsCommand: (at) => startsCommand(catalogue, source, at),
    isCommand: (at) => isCommand(catalogue, peekLine(source, at)),
  };
  const drafts = naming.actions
    .slice(0, MOST_RIVALS)
    .map((action) => draftCommand(catalogue, action, naming, context));
  const { spec, command } = drafts[0]!;
  if (spec.text?.kind === 'command' && command.text && drafts.length === 1) {
    return options.nested ? readUnknown(naming, source, start) : readOuter(catalogue, drafts[0]!, context);
  }

  const candidates = drafts.filter((draft) => !isSpeech(draft));
  const fitting = candidates.filter(fits);
  const [draft, ...rivals] = (fitting.length > 0 ? fitting : candidates).map((one) =>
    withPipe(catalogue, one, context),
  );
  if (!draft) return undefined;
  const offer = rivals.length > 0 ? tieOf([draft, ...rivals]) : doubtAbout(catalogue, draft);
  const { environment } = naming;
  return understood(draft, offer && environment ? { ...offer, environment } : offer);
}

/** Whether a line begins with a command by its exact names, and not with a sentence about one. */
export function isCommand(catalogue: Catalogue, line: string): boolean {
  if (!startsCommand(catalogue, line, 0)) return false;
  const reading = readCommand(catalogue, line.split(/;|&&/, 1)[0]!, 0);
  return reading?.kind === 'understood' && reading.offer?.reason !== READS_AS_PROSE;
}

/** The fields are listed, since adding to a spread object is slow on Node 20 and every message comes this way. */
function understood(draft: Draft, offer: Offer | undefined): Understood {
  const { command, spec, naming, args, stages, problem } = draft;
  return {
    kind: 'understood',
    command,
    spec,
    naming,
    args,
    stages,
    problem,
    end: args.end,
    offer,
    effect: command.pipe ? effectOfPipe(draft) : spec.effect,
    verbatim: spec.text?.kind === 'verbatim',
    literal: hasLiteralFlag(spec),
    exact: isExact(draft) && (stages?.every(isExact) ?? true),
  };
}

function isExact({ naming, command, args }: Draft): boolean {
  return naming.certainty === 'declared' && !command.corrected && !args.respelled && !args.cutOff;
}

function effectOfPipe({ command: { pipe }, spec, stages = [] }: Draft): Effect {
  const effects = [spec, ...stages.map((stage) => stage.spec)].map(({ effect }) => effect);
  if (effects.includes('risky')) return 'risky';
  const runsPrograms = pipe?.script ?? stages.some(({ filter }) => filter);
  return effects.includes('write') || pipe?.to || runsPrograms ? 'write' : 'read';
}

function tieOf(drafts: Draft[]): Offer {
  return {
    reason: drafts[0]!.naming.doubt ?? 'That could mean more than one command.',
    lines: drafts.map(lineOf),
  };
}

/** Whether the action has a use for the arguments. This decides between several actions that match the same words. */
function fits({ command, spec, args }: Draft): boolean {
  return !args.stray && (command.text !== '' || !spec.text || Boolean(spec.text.optional));
}

function readUnknown({ environment, end }: Naming, source: string, start: number): Unknown | undefined {
  const rest = peekLine(source, end);
  const isSentence =
    hasPredicate(rest.split(/["“]/, 1)[0]!) || endsAsStatement(rest) || startsWithLittleWord(rest);
  if (isSentence || (isCapitalised(source.charAt(start)) && !/["“\d]|--/.test(rest))) return undefined;
  // Lines inside its quoted text are not commands.
  const quote = rest.search(/(?<!\S)["“']/);
  const quoted = quote < 0 ? undefined : readQuoted(source, skipSpaces(source, end) + quote);
  return { kind: 'unknown', environment, end: endOfLine(source, quoted?.end ?? end) };
}

/** A command such as `jobs start` is as safe, and as certain, as the command inside it. */
function readOuter(catalogue: Catalogue, outer: Draft, context: Source): Reading | undefined {
  const { text: source, start, delimited, through } = context;
  const { naming, spec } = outer;
  const { environment, action } = outer.command;
  const found = readInner(catalogue, source, skipSpaces(source, naming.end), { delimited, through });
  if (!found) return naming.missing ? undefined : readUnknown({ ...naming, environment }, source, start);

  const { inner, end } = found;
  const { ignored, stray, unclosed, templates } = inner.command;
  const typed = trim(source.slice(start, end));
  const corrected = naming.certainty === 'guess' || inner.command.corrected;
  const innerGrammar = specsOf(inner);
  const command: ParsedCommand = {
    environment,
    action,
    text: formatLine(inner.command, innerGrammar),
    flags: {},
    corrected,
    typed,
    inner: inner.command,
    ...(ignored && { ignored }),
    ...(stray && { stray }),
    ...(unclosed && { unclosed }),
    ...(templates && { templates: { innerGrammar } }),
  };
  const doubt =
    inner.offer ?? doubtAbout(catalogue, { ...inner, command: { ...inner.command, corrected, typed } });
  const offer = doubt && { ...doubt, lines: doubt.lines.map((line) => `${environment} ${action} ${line}`) };
  return {
    ...inner,
    command,
    spec,
    naming,
    end,
    offer,
    exact: inner.exact && naming.certainty === 'declared',
  };
}

function readInner(
  catalogue: Catalogue,
  source: string,
  at: number,
  options: ReadOptions,
): { inner: Understood; end: number } | undefined {
  const quoted = readQuoted(source, at);
  const line = quoted && withoutOuterQuotes(source.slice(at, quoted.end));
  if (quoted && !/^(?:$|&&)/.test(peekLine(source, quoted.end))) return undefined;
  const inner = readCommand(catalogue, line ?? source, quoted ? 0 : at, { ...options, nested: true });
  if (inner?.kind !== 'understood' || inner.end < (line?.length ?? 0)) return undefined;
  return { inner, end: quoted ? skipSpaces(source, quoted.end) : inner.end };
}
