import { shorten } from '@world/common';
import type { CommandInput } from '@world/sdk';
import { type Fragment, parseWebUrl, splitFragment } from '@world/web';
import { unusedPage } from '../unused-page';

/** What one `web open` asks for. Of `find`, `outline`, `page` and `fragment`, only those that apply are set. */
export interface OpenRequest {
  /** As it is fetched. */
  url: string;
  /** Without its fragment, as it is paged. */
  address: string;
  all: boolean;
  find?: string;
  outline?: boolean;
  page?: number;
  fragment?: Fragment;
  /** Says what was typed and does not apply. */
  unused: string[];
}

export function openRequestOf({ text, flags }: CommandInput, isPiped = false): OpenRequest {
  const url = parseWebUrl(text);
  const { address, fragment } = splitFragment(url);
  const request = { url: url.href, address, all: flags.all === 'true' };
  const outline = flags.outline === 'true';
  const page = flags.page === undefined ? undefined : Number(flags.page);
  const place = fragment && shorten(fragment.name, 80);
  const unused = (reason: string, ...parts: (string | false | undefined)[]) =>
    parts.filter(Boolean).map((part) => `${reason}, so ${part} was not used.`);

  if (flags.find !== undefined) {
    const others = [outline && '--outline', flags.page && '--page', place];
    return { ...request, find: flags.find, unused: unused('--find searches the whole page', ...others) };
  }
  if (outline) return { ...request, outline, page, unused: unused('--outline lists all sections', place) };
  if (isPiped) {
    const paging = unusedPage(flags);
    return {
      ...request,
      unused: [...(paging ? [paging] : []), ...unused('A pipe or a redirect gets the whole text', place)],
    };
  }
  if (page) return { ...request, page, unused: unused('--page counts from the start', place) };
  return { ...request, fragment, unused: [] };
}
