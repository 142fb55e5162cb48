import { CommandError, type CommandInput } from '@world/sdk';
import { LONGEST_QUERY } from '@world/web';

/** Says what is wrong with `--page`, if anything. */
export function checkPage({ flags }: CommandInput): string | undefined {
  return Number(flags.page) < 1 ? 'Pages are counted from 1.' : undefined;
}

/** Says what is wrong with `--page` or `--find`, if anything. */
export function checkPaging(input: CommandInput): string | undefined {
  return checkPage(input) ?? checkFind(input.flags.find);
}

function checkFind(words: string | undefined): string | undefined {
  if (words?.trim() === '') return '--find needs the words to look for.';
  return words && words.length > LONGEST_QUERY
    ? `--find takes up to ${LONGEST_QUERY} characters.`
    : undefined;
}

/** `subject` is what has the pages, such as "the text". */
export function noSuchPage(page: number, pages: number, hints: string[], subject = 'it'): CommandError {
  return new CommandError(`There is no page ${page}: ${subject} ends at page ${pages}.`, { hints });
}

export function formatPageCount(pages: number): string {
  return pages === 1 ? '1 page' : `${pages} pages`;
}
