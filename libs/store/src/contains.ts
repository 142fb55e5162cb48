import { type RawBuilder, sql } from 'kysely';
import type { Dialect } from './database';

/** Whether the column holds this text, in which no character is a wildcard. */
export function contains(column: string, text: string): RawBuilder<boolean> {
  return sql<boolean>`${sql.ref(column)} like ${`%${text.replace(/[!%_]/g, '!$&')}%`} escape '!'`;
}

/**
 * Whether the column holds this text in either case. Each letter is given in both, since `lower` knows only ASCII
 * on SQLite, and depends on the locale on PostgreSQL.
 */
export function containsInEitherCase(column: string, text: string, dialect: Dialect): RawBuilder<boolean> {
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
