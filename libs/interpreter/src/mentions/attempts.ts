import { wordSet } from '../characters';
import type { Piece } from '../unwrap/scanner';
import { stanceBefore } from './cues';
import { hasPredicate } from './sentences';

const REQUEST_VERBS = wordSet(`
  show list check get fetch find look search open read browse visit go see view display pull bring load save
  remember note write jot add create make generate draw ask tell send post tweet publish share reply like follow
  delete remove update set run execute start cancel give
`);
const COURTESY =
  /^(?:please,? |(?:can|could|would) you (?:please )?|i(?: want| need|'d like| would like) to )/;
const SMALL_TALK = wordSet(`
  i i'm i'll i've we you it it's that that's this the a an there no not don't do never yes ok okay sure thanks
  thank hi hello hey hmm well sorry good great nice lol bye done help if maybe
`);
const LONGEST_ATTEMPT = 300;

/** Whether a message with no command in it still looks like a try at one, so that a model may be asked. */
export function looksLikeAttempt(pieces: readonly Piece[]): boolean {
  const last = pieces.at(-1);
  if (last?.kind !== 'prose' || pieces.some(({ kind }) => kind !== 'prose')) return false;
  if (last.text.length > LONGEST_ATTEMPT || last.setting === 'inline') return false;
  if (pieces.length > 1) {
    const lead = pieces.slice(0, -1).map((piece) => (piece.kind === 'prose' ? piece.text : ''));
    if (!['code', 'prompted'].includes(last.setting) || stanceBefore(lead.join('\n')) !== 'meant')
      return false;
  }

  const text = last.text
    .toLowerCase()
    .replaceAll('’', "'")
    .replace(/^[$>/] ?/, '');
  if (text.startsWith('{')) return /"(?:command|name|action|tool)"/.test(text);
  const request = text.replace(COURTESY, '');
  const [, first = '', rest = ''] = /^([a-z][\w'.-]*)(.*)/s.exec(request) ?? [];
  const unquoted = rest.split(/["“]/, 1)[0]!;
  if (!first || /[`:]\s|`$|\b(?:not|never)\b|n't\b/.test(unquoted)) return false;
  if (REQUEST_VERBS.has(first))
    return request !== text || !hasPredicate(unquoted.split(/\b(?:what|who|that|if|whether|how)\b/, 1)[0]!);
  const isTerse = !/^\p{Lu}\p{Ll}/u.test(last.text) && !/[.!]$/.test(text);
  return isTerse && !SMALL_TALK.has(first) && !hasPredicate(request);
}
