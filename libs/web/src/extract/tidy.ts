import { type DomElement, hoistContent, lengthOf, select, withTag } from './dom';
import { flattenCode } from './elements/code';
import { showControls } from './elements/controls';
import { inlineFrames, linkEmbeds } from './elements/embeds';
import { writeFormulas } from './elements/formulas';
import { isUndisplayed, removeHidden } from './elements/hidden';
import { showIcons } from './elements/icons';
import { findImageSources } from './elements/images';
import { tidyInlineText } from './elements/inline-text';

const NOT_CONTENT = ['title', 'meta', 'link', 'base', 'script', 'style', 'template', 'canvas', 'datalist'];
/** A shorter fallback is a notice. A longer one is the page itself, as forums serve it to readers like this one. */
const MIN_FALLBACK_CHARACTERS = 500;

/** Leaves what a reader would see, with whatever is drawn or embedded put as text or a link. */
export function tidy(body: DomElement): void {
  inlineFrames(body);
  const written = select(body, '*');
  // These two read what is about to go: scripts, fallbacks and hidden sources.
  writeFormulas(written);
  findImageSources(written);
  for (const element of withTag(written, ...NOT_CONTENT)) {
    const isIconLabel = element.localName === 'title' && element.parentElement?.localName === 'svg';
    if (!isIconLabel) element.remove();
  }
  for (const fallback of withTag(written, 'noscript', 'noframes', 'noembed')) {
    if (lengthOf(fallback) > MIN_FALLBACK_CHARACTERS && !isUndisplayed(fallback)) hoistContent(fallback);
    fallback.remove();
  }
  removeHidden(body, written);

  const visible = select(body, '*');
  showIcons(visible);
  showControls(visible);
  linkEmbeds(visible);
  flattenCode(visible);
  tidyInlineText(visible);
}
