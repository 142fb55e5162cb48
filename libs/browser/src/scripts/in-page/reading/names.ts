import type { Dom } from '../dom';
import type { Visibility } from './visibility';

export type Names = ReturnType<typeof createNames>;

/** The places that a control's label may come from. */
export function createNames({ dom, visibility }: { dom: Dom; visibility: Visibility }) {
  const ICON_CLASS =
    /(?:^|\s)(?:fa|bi|mdi|ti|ri|pi|lucide|glyphicon|octicon|[\w-]{0,20}icon)[-_]{1,2}([a-z][\w-]*)/gi;
  const ICON_STYLE =
    /^(?:solid|regular|light|brands|fw|lg|sm|xs|md|small|large|only|button|btn|wrapper|root)$/i;
  const ACTION =
    /close|dismiss|delete|destroy|remove|trash|edit|search|menu|next|prev|back|add(?!r)|clear|copy|play|pause|toggle|expand|cart|settings|download|upload|share|refresh|help|star(?!t)/i;

  const partsOf = (element: Element) =>
    [element, ...element.querySelectorAll('i, span, svg, use, img')].slice(0, 8);
  const lastWordOf = (address: string) =>
    /[\w-]+(?=(?:\.\w+)?\/?$)/.exec(address.split('?')[0]!.slice(-80))?.[0];

  function iconOf(part: Element): string | undefined {
    const classes = dom.attribute(part, 'class').slice(0, 300);
    const named = [...classes.matchAll(ICON_CLASS)].find((match) => !ICON_STYLE.test(match[1]!));
    const sprite =
      part.localName === 'use' && (dom.attribute(part, 'href') || dom.attribute(part, 'xlink:href'));
    return dom.attribute(part, 'data-icon') || named?.[1] || (sprite ? lastWordOf(sprite) : undefined);
  }

  return {
    ariaName(element: Element): string {
      const root = element.getRootNode() as Document | ShadowRoot;
      const texts = dom
        .attribute(element, 'aria-labelledby')
        .split(/\s+/, 10)
        .map((id) => root.getElementById(id))
        .map((source) => (source ? visibility.wordsOf(source, { isSpoken: true }).text : ''));
      return dom.cut(texts.join(' ').trim()) || dom.attribute(element, 'aria-label');
    },

    /** For a control that shows no words. */
    titleOf(element: Element): string {
      const spoken = element.matches('input, select, textarea')
        ? ''
        : visibility.wordsOf(element, { isSpoken: true }).text;
      const tooltips = partsOf(element).map(
        (part) => dom.attribute(part, 'title') || dom.attribute(part, 'data-tooltip'),
      );
      const drawn = dom.cut(element.querySelector('svg title, :scope > title')?.textContent ?? '');
      return [spoken, ...tooltips, drawn].find((text) => /[\p{L}\p{N}]/u.test(text)) ?? '';
    },

    hintOf(element: Element): string {
      const own = (name: string) => dom.attribute(element, name);
      if (element.matches('select, textarea, input:not([type=image])')) return own('name') || own('id');
      if (dom.is(element, 'body') && frameElement) return dom.attribute(frameElement, 'title');
      const parts = partsOf(element);
      const href = own('href').replace(/^javascript:.*|^#$/is, '');
      const picture = parts.map((part) => dom.attribute(part, 'src')).find((src) => /^(?!data:)./.test(src));
      return (
        parts.map(iconOf).find(Boolean) ||
        ACTION.exec(parts.map((part) => dom.attribute(part, 'class')).join(' '))?.[0] ||
        lastWordOf(href) ||
        parts.map((part) => dom.attribute(part, 'data-testid')).find(Boolean) ||
        own('name') ||
        own('id') ||
        lastWordOf(picture ?? '') ||
        href.split('?')[0]!
      );
    },
  };
}
