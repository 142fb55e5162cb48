import { glimpse } from '../characters';
import { isQuestion, startsWithLittleWord } from '../mentions/sentences';
import { startsWithQuote } from '../syntax/quotes';
import { looksLikeAddress } from './addresses';
import { type Action, type Catalogue, HELP, isDangerous, type Place } from './catalogue';
import type { Naming } from './find-name';
import type { Match, NameIndex } from './name-index';
import { SHOWING_VERBS, type Word, wordAt } from './words';

const NO_ARGUMENTS = /^(?:$|&&|#\s|(?:--|[–—])help\b|-h$|\?$)/;

/** Finds the action that follows an environment's name, which ends at `at`. */
export function findAction(catalogue: Catalogue, place: Place, source: string, at: number): Naming {
  const environment = place.spec.name;
  const rest = glimpse(source, at);
  if (place.help && NO_ARGUMENTS.test(rest)) {
    return { actions: [place.help], certainty: 'declared', end: at, missing: rest ? undefined : 'action' };
  }

  const dashes = /^\s--?(?=\w)/.exec(source.slice(at, at + 4))?.[0] ?? '';
  const word = wordAt(source, at + dashes.length);
  const named = word && findNamed(place, source, word);
  const isFlag = dashes !== '';
  if (named && !(isFlag && place.defaultAction?.flags.known(word.text))) {
    return isFlag ? { ...named, certainty: 'guess' } : named;
  }

  if (place.defaultAction?.spec.text?.kind === 'unparsed') {
    return { actions: [place.defaultAction], certainty: 'declared', end: at, missing: 'action' };
  }

  // `sydney follow bob` is no message, though `search post office hours` is a search.
  const elsewhere = word && catalogue.actions.exact(word.text);
  const isMisplaced =
    elsewhere?.items[0]?.spec.effect === 'risky' && /^\S+$/.test(glimpse(source, word!.end));
  if (place.defaultAction && !isMisplaced && isTextOf(place, place.defaultAction, rest)) {
    return { actions: [place.defaultAction], certainty: 'guess', end: at, missing: 'action' };
  }
  // An environment with only its help is down, and may well have the action.
  const actions = word && place.all.length > 1 ? alternativesTo(word.text, place, elsewhere?.items) : [];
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

/** Its own actions that have the word in a name, then the harmless ones of that name elsewhere. */
function alternativesTo(word: string, place: Place, elsewhere: readonly Action[] = []): Action[] {
  const prefix = `${word.toLowerCase()}_`;
  const own = place.all.filter(({ spec }) =>
    [spec.name, ...(spec.synonyms ?? [])].some((name) => name.startsWith(prefix)),
  );
  return [...own, ...elsewhere].filter(({ spec }) => !isDangerous(spec));
}

function findNamed({ actions }: Place, source: string, word: Word): Naming | undefined {
  const exact = actions.exact(word.text);
  const next = wordAt(source, word.end);
  const phrase = next && findPhrase(actions, word.text, next.text, glimpse(source, next.end));
  if (phrase) return { ...namingOf(phrase, next), certainty: 'guess' };

  const [verb = '', ...noun] = word.text.toLowerCase().split(/[-_]/);
  const match =
    exact ??
    actions.known(word.text) ??
    (SHOWING_VERBS.has(verb) ? actions.respelled(noun.join('')) : undefined) ??
    findTypo(actions, word.text);
  return match && namingOf(match, word);
}

/** A slip at the start of a word may turn its sense (`unsave`, `resave`), so a write is not guessed from one. */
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
function isTextOf(place: Place, { spec }: Action, rest: string): boolean {
  if (spec.text?.kind === 'url') return looksLikeAddress(rest);
  if (startsWithQuote(rest, 0) || rest.startsWith('--') || spec.text?.kind === 'verbatim') return true;
  if (/^(?:\w+_\w+|\w+ ["'“])/.test(rest)) return false;
  const isOnlyAction = place.all.every((action) => [spec.name, HELP].includes(action.spec.name));
  return spec.effect === 'read'
    ? isOnlyAction || isQuestion(rest)
    : isOnlyAction && startsWithLittleWord(rest);
}

function namingOf({ items, certainty }: Match<Action>, { end }: Word): Naming {
  return { actions: items, certainty, end };
}
