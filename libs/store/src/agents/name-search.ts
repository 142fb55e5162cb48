import { type RawBuilder, sql } from 'kysely';
import type { Dialect } from '../database';

/**
 * Whether an agent's name holds this text in either case. Each letter is given in both, since `lower` knows only ASCII
 * on SQLite, and depends on the locale on PostgreSQL.
 */
export function nameContains(text: string, dialect: Dialect): RawBuilder<boolean> {
  const patternWith = (escape: (character: string) => string) =>
    [...text].map((character) => eitherCase(character) ?? escape(character)).join('');
  return dialect === 'sqlite'
    ? sql`agents.name glob ${`*${patternWith((character) => character.replace(/[*?[]/, '[$&]'))}*`}`
    : sql`agents.name ~ ${patternWith((character) => character.replace(/[$()*+.?[\\\]^{|}]/, '\\$&'))}`;
}

function eitherCase(character: string): string | undefined {
  // A letter whose other case is two letters, as with ß, stands only for itself.
  const forms = [character, character.toLowerCase(), character.toUpperCase()].filter(
    (form) => [...form].length === 1,
  );
  const distinct = [...new Set(forms)];
  return distinct.length > 1 ? `[${distinct.join('')}]` : undefined;
}
