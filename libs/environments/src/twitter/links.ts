import { z } from 'zod';

const SHORT_LINK = /https?:\/\/t\.co\/[a-z\d]+/gi;

const Address = z.string().nullish();
const Link = z.object({ url: Address, expanded_url: Address, unwound_url: Address });
type Link = z.infer<typeof Link>;

/** What X says that a text holds, of which only the links are read. A text can be shown without them. */
export const Entities = z
  .object({ urls: z.array(Link) })
  .optional()
  .catch(undefined);

/** Puts back the addresses that X replaced with t.co links. One that X does not explain stays. */
export function expandLinks(text: string, ...entities: z.infer<typeof Entities>[]): string {
  const links = new Map(entities.flatMap((found) => found?.urls ?? []).map((link) => [link.url, link]));
  return text.replace(SHORT_LINK, (short) => addressOf(links.get(short)) ?? short);
}

/** `expanded_url` is what the author wrote, which may be another shortener's. `unwound_url` is where its redirects end. */
function addressOf({ expanded_url: written, unwound_url: final }: Link = {}): string | undefined {
  if (!written || !final) return written || final || undefined;
  return hostOf(written) === hostOf(final) ? written : `${written} [leads to ${final}]`;
}

function hostOf(address: string): string {
  return URL.canParse(address) ? new URL(address).host.replace(/^www\./, '') : address;
}
