import { matchAt, peekLine, skipSpaces, wordSet } from '../characters';
import { SHELL_PROGRAMS } from '../shell/programs';
import { type Action, type Catalogue, FILE, HELP, type IndexedEnvironment, OS } from './catalogue';
import { findAction } from './find-action';
import type { Certainty, Match } from './name-index';
import type { Naming } from './naming';
import { type Word, wordAt } from './words';

const HELP_SIGN = /(?:--help|-h|\?)(?=\s|$)/y;
const ASSIGNMENT = / [-+:]?= /y;
/** Words that add nothing before a whole command. */
const PREAMBLES = wordSet('run execute exec please sudo world os exos');
const HELP_TYPOS = wordSet('hlep hepl halp hlp helpp');
/** A shorter word is one typo away from too many ordinary words. */
const SHORTEST_LONE_TYPO = 6;

export function findName(catalogue: Catalogue, source: string, at: number): Naming | undefined {
  const sign = matchAt(HELP_SIGN, source, at);
  if (sign) return topLevelHelp(catalogue, at + sign[0].length, 'recased');
  const first = wordAt(source, at);
  if (!first) return findProgram(catalogue, source, at);
  if (matchAt(ASSIGNMENT, source, first.end)) return undefined;
  if (isOtherFile(catalogue, source, first)) return findProgram(catalogue, source, at);
  return (
    findHelp(catalogue, source, first) ??
    findExact(catalogue, source, first) ??
    findAfterPreamble(catalogue, source, first) ??
    findInEnvironment(catalogue.environments.exact(first.text), catalogue, source, first) ??
    findProgram(catalogue, source, at) ??
    findLoosely(catalogue, source, first)
  );
}

/** Whether a command begins here beyond doubt: an environment and one of its actions, or a lone `help`. */
export function startsCommand(catalogue: Catalogue, source: string, at: number): boolean {
  const first = wordAt(source, at);
  if (!first) return false;
  if (first.text !== HELP) return findExact(catalogue, source, first) !== undefined;
  const topic = wordAt(source, first.end);
  return !topic || catalogue.environments.exact(topic.text) !== undefined;
}

function findExact(catalogue: Catalogue, source: string, first: Word): Naming | undefined {
  const env = catalogue.environments.exact(first.text);
  const second = env && wordAt(source, first.end);
  if (!second || !env.items[0]?.actions.exact(second.text)) return undefined;
  return findInEnvironment(env, catalogue, source, first);
}

/** `file a complaint` is prose, and `file a.pdf` is bash. */
function isOtherFile({ files }: Catalogue, source: string, first: Word): boolean {
  if (!files || first.text.toLowerCase() !== FILE) return false;
  const isLower = first.text === FILE;
  if (isLower && /^(?:--help|-h)?(?:$| \|)/.test(peekLine(source, first.end))) {
    return source[first.end - 1] === ':';
  }
  const second = wordAt(source, first.end)?.text ?? '';
  return !files.known(second) && !(isLower && files.near(second));
}

/** `help`, `help twitter` and `man twitter`. */
function findHelp(catalogue: Catalogue, source: string, first: Word): Naming | undefined {
  if (![HELP, 'man'].includes(first.text.toLowerCase())) return undefined;
  const certainty = first.text === HELP ? 'declared' : 'recased';
  const topic = wordAt(source, first.end);
  const isSearch = topic?.text === 'search' && /^[^&;#]/.test(peekLine(source, topic.end));
  const { environments } = catalogue;
  const env = topic && !isSearch && (environments.known(topic.text) ?? environments.near(topic.text));
  if (env) {
    const actions = env.items.flatMap(({ help }) => help ?? []);
    return { actions, certainty: weaker(certainty, env.certainty), end: topic.end };
  }
  const isManual = first.text.toLowerCase() === 'man' && topic && !catalogue.actions.exact(topic.text);
  return isManual ? undefined : topLevelHelp(catalogue, first.end, certainty);
}

function topLevelHelp({ help }: Catalogue, end: number, certainty: Certainty): Naming | undefined {
  return help && { actions: [help], certainty, end };
}

/** `run twitter home`, or `exo twitter home` from a model that takes `exo` for the system's name. */
function findAfterPreamble(catalogue: Catalogue, source: string, first: Word): Naming | undefined {
  if (!PREAMBLES.has(first.text.toLowerCase()) && !catalogue.environments.exact(first.text)) return undefined;
  let next = wordAt(source, first.end);
  if (next?.text === 'run') next = wordAt(source, next.end);
  const naming = next && (next.text === HELP ? findHelp : findExact)(catalogue, source, next);
  return naming && { ...naming, certainty: 'guess' };
}

function findInEnvironment(
  match: Match<IndexedEnvironment> | undefined,
  catalogue: Catalogue,
  source: string,
  name: Word,
): Naming | undefined {
  if (!match) return undefined;
  const namings = match.items.map((env) => findAction(catalogue, env, source, name.end));
  const naming = namings.find(({ actions }) => actions.length > 0) ?? namings[0]!;
  const rivals = namings.filter(({ end }) => end === naming.end);
  const actions = rivals.flatMap((rival) => rival.actions);
  return { ...naming, actions, certainty: weaker(match.certainty, naming.certainty) };
}

function findProgram({ shell }: Catalogue, source: string, at: number): Naming | undefined {
  const [program = ''] = peekLine(source, at).split(/\s/, 1);
  if (!shell || !(SHELL_PROGRAMS.has(program) || program.startsWith('./'))) return undefined;
  return { actions: [shell], certainty: 'guess', end: skipSpaces(source, at), missing: 'environment' };
}

/** The first word is no environment's name: it may be a synonym or typo of one, an action, or both names in one. */
function findLoosely(catalogue: Catalogue, source: string, first: Word): Naming | undefined {
  const { environments } = catalogue;
  const synonym = environments.known(first.text);
  const inEnvironment = findInEnvironment(synonym ?? environments.near(first.text), catalogue, source, first);
  if (inEnvironment?.actions.length && !inEnvironment.missing && !inEnvironment.doubt) return inEnvironment;

  const joined = findJoined(catalogue, first.text);
  if (joined) return { actions: joined.items, certainty: 'guess', end: first.end };
  const action = findBareAction(catalogue, source, first);
  if (action) return action;
  if (HELP_TYPOS.has(first.text) || environments.exact(OS)?.items[0]?.actions.known(first.text)) {
    return topLevelHelp(catalogue, first.end, 'guess');
  }
  const isLikely = synonym ?? (first.text.length >= SHORTEST_LONE_TYPO && inEnvironment?.actions.length);
  return inEnvironment && isLikely ? { ...inEnvironment, missing: 'action' } : undefined;
}

/** An action with no environment before it. */
function findBareAction({ actions }: Catalogue, source: string, first: Word): Naming | undefined {
  const guess = { certainty: 'guess', missing: 'environment' } as const;
  const second = wordAt(source, first.end);
  const twoWords = second && actions.respelled(first.text + second.text);
  if (twoWords) return { ...guess, actions: twoWords.items, end: second.end };
  const named = actions.exact(first.text) ?? actions.respelled(first.text);
  const match =
    named ??
    actions.known(first.text) ??
    (first.text.length >= SHORTEST_LONE_TYPO ? actions.near(first.text) : undefined);
  if (!match || (!named && first.text.length < 3)) return undefined;
  // `send "hello"` could be meant for anybody, and `create "a plan"` for anything.
  const { text, effect } = match.items[0]!.spec;
  const isProse = text && (text.kind ?? 'prose') === 'prose' && !first.text.includes('_');
  const isVague = isProse && (effect === 'write' || (!named && !text.optional));
  const doubt = isVague ? 'That names no environment.' : undefined;
  return { ...guess, actions: match.items, end: first.end, doubt };
}

/** `twitter.home`, `exo_create_note`, `mcp__twitter__home`: an environment and its action as one word. */
export function findJoined({ environments }: Catalogue, word: string): Match<Action> | undefined {
  const name = word.replace(/^(functions\.|tools\.|mcp__)/, '');
  for (const { 0: separator, index } of name.matchAll(/[-_./: ]+/g)) {
    const env = environments.exact(name.slice(0, index))?.items[0];
    const action = env?.actions.known(name.slice(index + separator.length));
    if (action) return action;
  }
  return undefined;
}

function weaker(a: Certainty, b: Certainty): Certainty {
  return a === 'declared' || b === 'guess' ? b : a;
}
