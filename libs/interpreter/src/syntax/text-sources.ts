import { wordSet } from '../characters';
import { joinValues, type Value } from './value';

/** What models call the text when they pass it as a flag. */
export const TEXT_NAMES = wordSet(`
  text content message body query q question prompt url id note tweet status user username handle words name
  value tweet_id post_id note_id draft_id input
`);

/** These name the text only where nothing else does. */
const SUBJECT_NAMES = wordSet(`
  topic subject title idea concept theme about description desc caption term terms keyword keywords search ask
  msg m p link
`);

/** These name the text that follows a path. */
export const CONTENT_NAMES = wordSet('content contents body data file_text');

/** These name the first word of a text that opens with an id or a name. */
export const KEY_NAMES = wordSet('id name key var variable note_id post_id tweet_id to reply_to in_reply_to');

/** Flags that never have a value, so that the words after one are the text. */
export const SWITCHES = wordSet(
  'verbose v quiet silent brief short long detailed deep fast quick json raw force all',
);

/**
 * Where a value stood: in the text's own place, or there but perhaps as the end of an invented flag's value, or after
 * an invented flag that names the text, its subject, or something else.
 */
export type Origin = 'own place' | 'after a flag' | 'text flag' | 'subject flag' | 'other flag';

export interface Candidate {
  value: Value;
  origin: Origin;
}

export function originOfFlag(name: string): Origin {
  const lower = name.toLowerCase();
  return TEXT_NAMES.has(lower) ? 'text flag' : SUBJECT_NAMES.has(lower) ? 'subject flag' : 'other flag';
}

/** The text of a command. It is `unclear` if it had to be joined from several values, or taken from a doubtful one. */
export function chooseText(candidates: Candidate[], isRead: boolean): { text?: Value; unclear: boolean } {
  const from = (...origins: Origin[]) =>
    candidates.filter(({ origin }) => origins.includes(origin)).map(({ value }) => value);
  const main = from('own place', 'text flag');
  // A question may do without its topic, but what is stored must not lose its title.
  const parts = isRead && main.length > 0 ? main : from('own place', 'text flag', 'subject flag');
  if (parts.length === 0) {
    const [text] = [...from('after a flag'), ...from('other flag')];
    return { text, unclear: text !== undefined };
  }
  return { text: parts.reduce((a, b) => joinValues(a, b, isRead ? ' ' : '\n')), unclear: parts.length > 1 };
}
