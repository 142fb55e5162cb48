import type { Agent } from '@world/sdk';
import { hash } from 'node:crypto';

const MOST_NAME_CHARACTERS = 64;
const MENTION = /(?<![\p{L}\p{N}_@/])@([A-Za-z0-9][\p{L}\p{M}\p{N}_./~-]*)/gu;

/**
 * `key`, or `key/agent`. A key's name has no slash, so what stands before the first one is always the key.
 * An agent's name that would not be one word is made into one, and a digest keeps it apart from others.
 */
export function handleOf({ account, name, id }: Agent): string {
  if (!name) return account;
  const word = [...name.replace(/[^\p{L}\p{M}\p{N}_.-]+/gu, '_')].slice(0, MOST_NAME_CHARACTERS).join('');
  if (word === name) return `${account}/${name}`;
  return `${account}/${word}~${hash('sha256', id).slice(0, 8)}`;
}

/** A last dot or dash may be part of a handle or of the sentence, so both readings count. */
export function handlesMentionedIn(text: string): string[] {
  return [...text.matchAll(MENTION)]
    .map((match) => match[1]!)
    .filter((handle) => handle.length <= 4 * MOST_NAME_CHARACTERS)
    .flatMap((handle) => [handle, handle.replace(/\.$/, ''), handle.replace(/[./~-]+$/, '')]);
}
