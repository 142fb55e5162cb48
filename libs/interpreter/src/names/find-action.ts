import { glimpse } from '../characters';
import { isQuestion } from '../mentions/sentences';
import { startsWithQuote } from '../syntax/quotes';
import { type Action, type Catalogue, HELP, type Place } from './catalogue';
import type { Naming } from './find-name';
import type { Match } from './name-index';
import { SHOWING_VERBS, type Word, wordAt } from './words';

const NO_ARGUMENTS = /^(?:$|&&|#\s|(?:--|[–—])help\b|-h$|\?$)/;
const ADDRESS = /^\S*(?:\w\.\w|:\/\/)/;

/** Finds the action that follows an environment's name, which ends at `at`. */
export function findAction(catalogue: Catalogue, place: Place, source: string, at: number): Naming {
  const environment = place.spec.name;
  const rest = glimpse(source, at);
  if (place.help && NO_ARGUMENTS.test(rest)) {
    return { actions: [place.help], certainty: 'declared', end: at, missing: rest ? undefined : 'action' };
  }

  const word = wordAt(source, at + (/^\s--\w/.test(source.slice(at, at + 4)) ? 3 : 0));
  const named = word && findNamed(place, source, word);
  const isFlag = rest.startsWith('--');
  if (named && !(isFlag && place.defaultAction?.flags.known(word.text))) {
    return isFlag ? { ...named, certainty: 'guess' } : named;
  }

  if (place.defaultAction && isTextOf(place, place.defaultAction, rest)) {
    return { actions: [place.defaultAction], certainty: 'guess', end: at, missing: 'action' };
  }
  const elsewhere = word && catalogue.actions.exact(word.text);
  if (elsewhere) return { ...namingOf(elsewhere, word), certainty: 'guess', misplaced: true };
  return { actions: [], certainty: 'guess', end: at, environment, missing: 'action' };
}

function findNamed({ actions }: Place, source: string, word: Word): Naming | undefined {
  const exact = actions.exact(word.text);
  const next = wordAt(source, word.end);
  if (exact && !next) return namingOf(exact, word);

  const shown = next && SHOWING_VERBS.has(word.text.toLowerCase()) ? actions.exact(next.text) : undefined;
  if (next && shown && exact?.items[0]?.spec.effect !== 'risky') {
    return { ...namingOf(shown, next), certainty: 'guess' };
  }
  if (exact) {
    // `twitter post draft 3` must not publish the words "draft 3".
    const longer = next && /^[\d"']/.test(glimpse(source, next.end)) && actions.known(word.text + next.text);
    return longer ? namingOf(longer, next) : namingOf(exact, word);
  }

  const twoWords = next && (actions.known(word.text + next.text) ?? actions.respelled(next.text + word.text));
  if (twoWords) return namingOf(twoWords, next);
  const [verb = '', ...noun] = word.text.toLowerCase().split(/[-_]/);
  const guess =
    actions.known(word.text) ??
    (SHOWING_VERBS.has(verb) ? actions.respelled(noun.join('')) : undefined) ??
    actions.near(word.text);
  return guess && namingOf(guess, word);
}

/** Whether what follows an environment's name is text for its default action, and not an action that it lacks. */
function isTextOf(place: Place, { spec }: Action, rest: string): boolean {
  if (spec.text?.kind === 'url') return ADDRESS.test(rest);
  if (startsWithQuote(rest, 0) || rest.startsWith('--') || spec.text?.kind === 'verbatim') return true;
  if (/^(?:\w+_\w+|\w+ ["'“])/.test(rest)) return false;
  return isQuestion(rest) || place.all.every((action) => [spec.name, HELP].includes(action.spec.name));
}

function namingOf({ items, certainty }: Match<Action>, { end }: Word): Naming {
  return { actions: items, certainty, end };
}
