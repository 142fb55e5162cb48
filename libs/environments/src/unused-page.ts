import type { CommandInput } from '@world/sdk';

/** The notice for a piped command that was given `--page`. */
export function unusedPage({ page }: CommandInput['flags']): string | undefined {
  return page && 'A pipe or a redirect gets all pages, so --page was not used.';
}
