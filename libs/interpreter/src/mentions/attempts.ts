import { wordSet } from '../characters';
import type { Catalogue } from '../names/catalogue';
import { type Piece, type ProsePiece, textOf } from '../unwrap/pieces';
import { stanceBefore } from './cues';
import {
  endsAsStatement,
  hasPredicate,
  isSentenceCase,
  startsWithLittleWord,
  startsWithSubject,
  wordsOf,
} from './sentences';

const REQUEST_VERBS = wordSet(`
  show list check get fetch find look search open read browse visit go see view display pull bring load save
  remember note write jot add create make generate draw ask tell send post tweet publish share reply like follow
  delete remove update set run execute start cancel give
`);
const COURTESY =
  /^(?:please,? |(?:can|could|would) you (?:please )?|i(?: want| need|['’]d like| would like) to )/i;
const SMALL_TALK = wordSet(`
  i i'm i'll i've we you it it's that that's this the a an there no yes ok okay sure thanks thank hi hello hey
  hmm well sorry good great nice lol bye done help man if maybe continue stop test
`);
/** A negation, or a colon or backtick that sets off a quotation. */
const HOLDS_BACK = /[`:]\s|`$|\b(?:not|never)\b|n['’]t\b/i;
const LONGEST_ATTEMPT = 300;

/** Whether a message with no command in it still looks like a try at one, so that a model may be asked. */
export function looksLikeAttempt(catalogue: Catalogue, pieces: readonly Piece[]): boolean {
  if (!pieces.every((piece) => piece.kind === 'prose')) return false;
  const last = pieces.at(-1);
  if (!last || last.text.length > LONGEST_ATTEMPT || !standsAlone(last, pieces.slice(0, -1))) return false;
  if (last.text.startsWith('{')) return /"(?:command|name|action|tool)"/.test(last.text);

  const line = last.text.replace(/^[$>/] ?/, '');
  const request = line.replace(COURTESY, '');
  const [, first = '', rest = ''] = /^([a-z][\w'’.-]*)([^"“]*)/.exec(request.toLowerCase()) ?? [];
  if (!first || HOLDS_BACK.test(first + rest)) return false;
  const env = catalogue.environments.exact(first)?.items[0];
  if (
    env &&
    (startsWithSubject(rest) ||
      /^(?:,| (?:and|or|of) )/.test(rest) ||
      env.actions.exact(wordsOf(rest)[0] ?? ''))
  ) {
    return false;
  }

  const isTerse = !isSentenceCase(line) && !endsAsStatement(line);
  if (!REQUEST_VERBS.has(first)) return isTerse && !SMALL_TALK.has(first) && !hasPredicate(request);
  if (request !== line) return true;
  const [mainClause = ''] = rest.split(/\b(?:what|who|that|if|whether|how)\b/);
  const isAboutUs = (word: string) =>
    /^(?:me|my|for|up|https?)$/.test(word) || catalogue.environments.known(word);
  return (
    !hasPredicate(mainClause) && (isTerse || (startsWithLittleWord(rest) && wordsOf(rest).some(isAboutUs)))
  );
}

/** It is the whole message, or code that the prose before it means to run. */
function standsAlone({ setting }: ProsePiece, before: readonly ProsePiece[]): boolean {
  if (before.length === 0) return setting !== 'comment' && setting !== 'quoted';
  return (setting === 'code' || setting === 'prompted') && stanceBefore(textOf(before)) === 'meant';
}
