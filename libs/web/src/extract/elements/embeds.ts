import {
  attribute,
  create,
  type DomElement,
  firstAttribute,
  hoistContent,
  named,
  namesOf,
  parseBody,
  replace,
  select,
  withTag,
} from '../dom';
import { mend } from '../mend';
import { isTiny, lateSourceOf } from './images';

const KINDS: Record<string, string> = {
  iframe: 'Frame',
  frame: 'Frame',
  object: 'File',
  embed: 'File',
  video: 'Video',
  audio: 'Audio',
};
const ADVERTS_AND_TRACKERS =
  /doubleclick\.|googlesyndication\.|googletagmanager\.|adsystem\.|adnxs\.|taboola\.|outbrain\.|captcha|consent|privacy-mgmt\.|\/\/ads?\.|\/ads?\/|\/plugins\/(?:like|share)|(?:tweet|follow)_button/i;
const ADVERT = named('ads?|advert|advertisement|tracking|tracker');
/** Each level is parsed anew. */
const MAX_INLINE_LEVELS = 2;

/** Puts the page that a frame carries in `srcdoc` into its place. */
export function inlineFrames(root: DomElement, level = 1): void {
  for (const frame of select(root, 'iframe[srcdoc]')) {
    if (!attribute(frame, 'srcdoc') || isUnwanted(frame)) continue;
    const page = parseBody(attribute(frame, 'srcdoc'));
    mend(page);
    if (level < MAX_INLINE_LEVELS) inlineFrames(page, level + 1);
    const content = create(frame, 'div', {});
    for (const node of page.childNodes) content.append(node);
    for (const name of ['id', 'class', 'style', 'hidden'].filter((name) => frame.hasAttribute(name))) {
      content.setAttribute(name, attribute(frame, name));
    }
    frame.replaceWith(content);
  }
}

/** Puts a link in place of each frame, player and embedded file, in a paragraph marked `data-embed-link`. */
export function linkEmbeds(elements: DomElement[]): void {
  for (const embed of withTag(elements, ...Object.keys(KINDS))) {
    const href = isUnwanted(embed) ? undefined : addressOf(embed);
    if (href) {
      const name =
        firstAttribute(embed, ['title', 'aria-label']) ||
        (embed.localName === 'frame' && attribute(embed, 'name'));
      const label = [KINDS[embed.localName], name].filter(Boolean).join(': ');
      replace(embed, create(embed, 'p', { 'data-embed-link': '' }, create(embed, 'a', { href }, label)));
    } else {
      // An object with nothing to load shows what it holds.
      if (embed.localName === 'object') hoistContent(embed);
      embed.remove();
    }
  }
}

function addressOf(embed: DomElement): string | undefined {
  return [embed, ...select(embed, 'source, embed')]
    .flatMap((one) => [lateSourceOf(one), firstAttribute(one, ['src', 'data'])])
    .find(
      (address) =>
        !/^(?:about:|blob:|data:|javascript:|#|$)/i.test(address) && !ADVERTS_AND_TRACKERS.test(address),
    );
}

function isUnwanted(embed: DomElement): boolean {
  const isBackdrop =
    ['muted', 'loop'].some((name) => embed.hasAttribute(name)) && !embed.hasAttribute('controls');
  return (
    isBackdrop ||
    isTiny(embed) ||
    ADVERT.test(namesOf(embed)) ||
    /^advert|\bad content/i.test(attribute(embed, 'title'))
  );
}
