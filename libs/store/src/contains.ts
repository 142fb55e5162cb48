import { type RawBuilder, sql } from 'kysely';
import type { Dialect } from './database';

const escapeLike = (text: string) => text.replace(/[!%_]/g, '!$&');

/** Whether the column holds this text, in which no character is a wildcard. */
export function contains(column: string, text: string): RawBuilder<boolean> {
  return sql<boolean>`${sql.ref(column)} like ${`%${escapeLike(text)}%`} escape '!'`;
}

/** Whether the column holds this text in either case. */
export function containsInEitherCase(column: string, text: string, dialect: Dialect): RawBuilder<boolean> {
  // `like` is quick, but knows the cases of ASCII only. Any character may stand for another letter, which is checked after.
  const loose = escapeLike(text).replace(/\P{ASCII}/gu, (character) =>
    eitherCase(character) ? '_' : character,
  );
  const folded = dialect === 'postgres' ? sql`lower(${sql.ref(column)} collate "C")` : sql.ref(column);
  const mayHold = sql<boolean>`${folded} like ${`%${loose.replace(/[A-Z]/g, (letter) => letter.toLowerCase())}%`} escape '!'`;
  return loose === escapeLike(text)
    ? mayHold
    : sql`(${mayHold} and ${matchesEachLetter(column, text, dialect)})`;
}

/** Each letter is given in both cases, since `lower` knows only ASCII on SQLite, and depends on the locale on PostgreSQL. */
function matchesEachLetter(column: string, text: string, dialect: Dialect): RawBuilder<boolean> {
  const patternWith = (escape: (character: string) => string) =>
    [...text].map((character) => eitherCase(character) ?? escape(character)).join('');
  return dialect === 'sqlite'
    ? sql`${sql.ref(column)} glob ${`*${patternWith((character) => character.replace(/[*?[]/, '[$&]'))}*`}`
    : sql`${sql.ref(column)} ~ ${patternWith((character) => character.replace(/[$()*+.?[\\\]^{|}]/, '\\$&'))}`;
}

function eitherCase(character: string): string | undefined {
  // A letter whose other case is two letters, as with ß, stands only for itself.
  const forms = [character, character.toLowerCase(), character.toUpperCase()].filter(
    (form) => [...form].length === 1,
  );
  const distinct = [...new Set(forms)];
  return distinct.length > 1 ? `[${distinct.join('')}]` : undefined;
}
