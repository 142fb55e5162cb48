import type { CommandInput } from '@world/sdk';
import { LONGEST_QUERY } from '@world/web';

/** Says what is wrong with `--page` or `--find`, if anything. */
export function checkPaging({ flags: { page, find } }: CommandInput): string | undefined {
  if (Number(page) < 1) return 'Pages are counted from 1.';
  if (find?.trim() === '') return '--find needs the words to look for.';
  return find && find.length > LONGEST_QUERY ? `--find takes up to ${LONGEST_QUERY} characters.` : undefined;
}
