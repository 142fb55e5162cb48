import type { ControlNode, PageNode } from '../../page-data';
import type { Dom } from '../dom';
import type { Hooks } from '../hooks';

export type Clickables = ReturnType<typeof createClickables>;

/** Elements that take clicks without saying that they are controls. */
export function createClickables({ dom, hooks }: { dom: Dom; hooks: Hooks }) {
  /** More text than this makes a region of the page, whose listener serves what is inside it. */
  const MOST_TEXT = { pointed: 1000, other: 400 };
  const LARGEST_ICON = 120;
  const LISTS = 'ul, ol, table, tbody';
  const ROOTS = 'html, body, #root, #app, #__next, #__nuxt';
  const REGIONS = `${ROOTS}, main, form, dialog, [role=dialog], [role=main], [role=menu], [role=tablist], ${LISTS}`;
  const ITEMS = 'li, tr, [role=row], [role=listitem]';
  /** A listener further out finds these by their markup. */
  const ACTS =
    '[data-action], [data-act], [data-command], [data-href], [data-toggle], [data-dismiss], a:not([name], [id])';
  const BUTTON_CLASS = /(?:^|[\s_-])(?:btn|button)(?:\s|$)/i;
  const KEYED = '[data-id], [data-key], [data-value], [data-index], [data-page], [data-tab]';

  /** The controls and the length of the other text, counted only as far as it matters. */
  function contentOf(nodes: PageNode[], content = { controls: [] as ControlNode[], length: 0, visits: 0 }) {
    for (const node of nodes) {
      if (content.visits++ > 300) content.length = Infinity;
      if (content.length > MOST_TEXT.pointed) break;
      if (typeof node === 'string') content.length += node.replace(/\s+/g, ' ').trim().length;
      else if (node.kind === 'control') content.controls.push(node);
      else if (node.kind === 'frame') content.length = Infinity;
      else if (node.kind !== 'image') contentOf(node.children, content);
    }
    return content;
  }

  function isDelegate(element: Element): boolean {
    if (element.matches('.disabled, a.active')) return false;
    if (element.matches(ACTS) || BUTTON_CLASS.test(dom.attribute(element, 'class'))) return true;
    return element.matches(KEYED) && !!element.parentElement && hooks.hearsClicks(element.parentElement);
  }

  /** The cursor is inherited, so it counts where it begins. A list passes it, and its listener, on to its items. */
  function signOf(element: Element, style: CSSStyleDeclaration, parentCursor: string) {
    if (style.pointerEvents === 'none') return undefined;
    const isItem = element.matches(ITEMS);
    if (style.cursor === 'pointer' && parentCursor !== 'pointer') return 'pointer';
    if (hooks.hearsClicks(element) || element.matches('[ng-click], [data-action*="click"]')) {
      return 'listener';
    }
    const list = isItem && element.parentElement?.closest(LISTS);
    if (list && hooks.hearsClicks(list) && !element.querySelector('th')) return 'list';
    if (style.cursor !== 'pointer' && isDelegate(element)) return 'markup';
    const takesFocus = /^\d/.test(dom.attribute(element, 'tabindex')) && !/auto|scroll/.test(style.overflow);
    return takesFocus && !element.matches('pre, code, section, [role]:not([role=gridcell])')
      ? 'focus'
      : undefined;
  }

  return {
    /** The cursor that an element's children are compared with. */
    cursorFor: (element: Element, style: CSSStyleDeclaration, parentCursor: string) =>
      style.cursor === 'pointer' && element.matches(LISTS) ? parentCursor : style.cursor,

    isClickable(
      element: Element,
      style: CSSStyleDeclaration,
      parentCursor: string,
      nodes: PageNode[],
    ): boolean {
      const sign = signOf(element, style, parentCursor);
      if (!sign || element.matches(REGIONS) || (dom.is(element, 'label') && element.control)) return false;
      const { controls, length } = contentOf(nodes);
      const isCertain = sign === 'pointer' || (sign === 'listener' && element.matches(`${ITEMS}, [onclick]`));
      if (length > (isCertain ? MOST_TEXT.pointed : MOST_TEXT.other)) return false;
      if (controls.length > 0) {
        const leadsToOnePlace = controls.every(
          ({ data }) => data.href && data.href === controls[0]!.data.href,
        );
        const isWrapper = controls.some(({ data }) => data.isEditable) && !element.matches(ITEMS);
        return isCertain && length > 0 && !leadsToOnePlace && !isWrapper;
      }
      if (length > 0) return true;
      const { width, height } = element.getBoundingClientRect();
      const isIcon = Math.min(width, height) <= LARGEST_ICON && sign !== 'focus';
      return width > 1 && height > 1 && (isIcon || nodes.length > 0);
    },
  };
}
