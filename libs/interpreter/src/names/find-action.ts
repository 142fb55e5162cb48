import { peekLine } from '../characters';
import { isQuestion, startsWithLittleWord } from '../mentions/sentences';
import { startsWithQuote } from '../syntax/quotes';
import { looksLikeAddress } from './addresses';
import { type Action, type Catalogue, HELP, type IndexedEnvironment, isDangerous } from './catalogue';
import type { Match, NameIndex } from './name-index';
import type { Naming } from './naming';
import { SHOWING_VERBS, type Word, wordAt } from './words';

const NO_ARGUMENTS = /^(?:$|&&|#\s|(?:--|[–—])help\b|-h$|\?$)/;

/** Finds the action that follows an environment's name, which ends at `at`. */
export function findAction(
  catalogue: Catalogue,
  env: IndexedEnvironment,
  source: string,
  at: number,
): Naming {
  const environment = env.spec.name;
  const rest = peekLine(source, at);
  if (env.help && NO_ARGUMENTS.test(rest)) {
    return { actions: [env.help], certainty: 'declared', end: at, missing: rest ? undefined : 'action' };
  }

  const dashes = /^\s--?(?=\w)/.exec(source.slice(at, at + 4))?.[0] ?? '';
  const word = wordAt(source, at + dashes.length);
  const named = word && findNamed(env, source, word);
  const isFlag = dashes !== '';
  if (named && !(isFlag && env.defaultAction?.flags.known(word.text))) {
    return isFlag ? { ...named, certainty: 'guess' } : named;
  }

  if (env.defaultAction?.spec.text?.kind === 'unparsed') {
    return { actions: [env.defaultAction], certainty: 'declared', end: at, missing: 'action' };
  }

  // `sydney follow bob` is no message, though `search post office hours` is a search.
  const elsewhere = word && catalogue.actions.exact(word.text);
  const isMisplaced =
    elsewhere?.items[0]?.spec.effect === 'risky' && /^\S+$/.test(peekLine(source, word!.end));
  if (env.defaultAction && !isMisplaced && isTextOf(env, env.defaultAction, rest)) {
    return { actions: [env.defaultAction], certainty: 'guess', end: at, missing: 'action' };
  }
  // An environment with only its help is down, and may well have the action.
  const actions = word && env.all.length > 1 ? alternativesTo(word.text, env, elsewhere?.items) : [];
  if (actions.length > 0) {
    return {
      actions,
      certainty: 'guess',
      end: word!.end,
      environment,
      doubt: `${environment} has no action ${word!.text}.`,
    };
  }
  return { actions: [], certainty: 'guess', end: at, environment, missing: 'action' };
}

/**
 * The environment's actions whose names begin with the word, then the harmless actions of that name in other
 * environments.
 */
function alternativesTo(word: string, env: IndexedEnvironment, elsewhere: readonly Action[] = []): Action[] {
  const prefix = `${word.toLowerCase()}_`;
  const own = env.all.filter(({ spec }) =>
    [spec.name, ...(spec.synonyms ?? [])].some((name) => name.startsWith(prefix)),
  );
  return [...own, ...elsewhere].filter(({ spec }) => !isDangerous(spec));
}

function findNamed({ actions }: IndexedEnvironment, source: string, word: Word): Naming | undefined {
  const exact = actions.exact(word.text);
  const next = wordAt(source, word.end);
  const phrase = next && findPhrase(actions, word.text, next.text, peekLine(source, next.end));
  if (phrase) return { ...namingOf(phrase, next), certainty: 'guess' };

  const [verb = '', ...noun] = word.text.toLowerCase().split(/[-_]/);
  const match =
    exact ??
    actions.known(word.text) ??
    (SHOWING_VERBS.has(verb) ? actions.respelled(noun.join('')) : undefined) ??
    findTypo(actions, word.text);
  return match && namingOf(match, word);
}

/** A typo at the start of a word may reverse its meaning (`unsave`, `resave`), so a write is not guessed from one. */
function findTypo(actions: NameIndex<Action>, word: string): Match<Action> | undefined {
  const match = actions.near(word);
  const spec = match?.items.length === 1 ? match.items[0]!.spec : undefined;
  return spec?.effect === 'write' && !word.toLowerCase().startsWith(spec.name.charAt(0)) ? undefined : match;
}

/** An action said in two words: `create note`, `notes delete`, `get mentions`, `notes list`. */
function findPhrase(
  actions: NameIndex<Action>,
  first: string,
  second: string,
  rest: string,
): Match<Action> | undefined {
  const exact = actions.exact(first);
  const spec = exact?.items[0]?.spec;
  // A path may be any word, as in `file list share`.
  if (spec?.name === HELP || exact?.items[0]?.isOnFiles) return undefined;
  const shown = SHOWING_VERBS.has(first.toLowerCase()) ? actions.exact(second) : undefined;
  if (shown && spec?.effect !== 'risky') return shown;
  if (spec?.text?.optional && spec.effect === 'read' && SHOWING_VERBS.has(second) && !rest) return exact;
  // After an action's own name a second word is text, unless an id or a quotation follows: `post draft 3`.
  if (exact && !/^[\d"']/.test(rest)) return undefined;
  return actions.known(first + second) ?? actions.respelled(second + first.replace(/s$/, ''));
}

/** Whether what follows an environment's name is text for its default action, and not an action that it lacks. */
function isTextOf(env: IndexedEnvironment, { spec }: Action, rest: string): boolean {
  if (spec.text?.kind === 'url') return looksLikeAddress(rest);
  if (startsWithQuote(rest, 0) || rest.startsWith('--') || spec.text?.kind === 'verbatim') return true;
  if (/^(?:\w+_\w+|\w+ ["'“])/.test(rest)) return false;
  const isOnlyAction = env.all.every((action) => [spec.name, HELP].includes(action.spec.name));
  return spec.effect === 'read'
    ? isOnlyAction || isQuestion(rest)
    : isOnlyAction && startsWithLittleWord(rest);
}

function namingOf({ items, certainty }: Match<Action>, { end }: Word): Naming {
  return { actions: items, certainty, end };
}
