import type { Dom } from '../dom';
import type { Hooks } from '../hooks';

export type Visibility = ReturnType<typeof createVisibility>;

interface Reading {
  /** Adds what only screen readers get. */
  isSpoken?: boolean;
  leavesOut?: (element: Element) => boolean;
  until?: Element;
}

/** What a person could see by scrolling. */
export function createVisibility({ dom, hooks }: { dom: Dom; hooks: Hooks }) {
  const NEVER_TEXT =
    /^(?:script|style|noscript|template|head|title|desc|defs|symbol|datalist|rp|annotation)$/;
  const ICON_FONT = /material (?:icons|symbols)|google symbols/i;

  /** Unless it is a control under its styled stand-in, or content that fades in on scrolling or hovering. */
  function isTransparent(element: Element, style: CSSStyleDeclaration): boolean {
    if (style.opacity !== '0') return false;
    if (
      element.matches('select, [type=checkbox], [type=radio], [type=file], [type=range], [role=combobox]')
    ) {
      return element.matches('[aria-hidden=true]');
    }
    if (element.getAnimations().some(({ playState }) => playState === 'running')) return false;
    if (style.pointerEvents === 'none' || style.position === 'fixed') return true;
    if (element.matches('button')) return false;
    const willAppear = style.transitionDuration !== '0s' || style.transform !== 'none';
    return !willAppear || style.position === 'absolute';
  }

  function isOutOfSight(element: Element, style: CSSStyleDeclaration): boolean {
    const { position, overflowX, overflowY } = style;
    const isPlaced = position === 'absolute' || position === 'fixed';
    if (!isPlaced && overflowX === 'visible' && overflowY === 'visible') return false;
    if (element.matches('html, body') || style.display === 'contents') return false;
    if (isPlaced && /^rect\((?:[01]px,? ?){4}\)$/.test(style.getPropertyValue('clip'))) return true;
    if (/^inset\((?:50|100)%\)$/.test(style.clipPath)) return true;
    const { width, height, left, top, right, bottom } = element.getBoundingClientRect();
    if ((width <= 1 && overflowX !== 'visible') || (height <= 1 && overflowY !== 'visible')) {
      return style.display !== 'inline' && !holdsPlacedChild(element, position);
    }
    if (!isPlaced || width === 0 || height === 0) return false;
    if (position === 'fixed') return right <= 0 || bottom <= 0 || left >= innerWidth || top >= innerHeight;
    // By its offset, since what was scrolled past in a pane also lies outside the window.
    const isFar = (offset: string) => parseFloat(offset) <= -500;
    return (right <= 0 && isFar(style.left)) || (bottom <= 0 && isFar(style.top));
  }

  /** A wrapper with no size does not clip a child that is placed against something further out. */
  function holdsPlacedChild({ firstElementChild: child }: Element, own: string): boolean {
    const position = child && dom.styleOf(child).position;
    return position === 'fixed' || (position === 'absolute' && own === 'static');
  }

  /** Neither it nor anything inside it is drawn. */
  function isGone(element: Element, style: CSSStyleDeclaration): boolean {
    return (
      style.display === 'none' || style.contentVisibility === 'hidden' || NEVER_TEXT.test(element.localName)
    );
  }

  const hidesAll = (element: Element, style: CSSStyleDeclaration) =>
    isGone(element, style) || isTransparent(element, style) || isOutOfSight(element, style);

  const showsText = (style: CSSStyleDeclaration) =>
    style.visibility === 'visible' &&
    style.fontSize !== '0px' &&
    !ICON_FONT.test(style.fontFamily) &&
    !dom.isMasked(style);

  function isShown(element: Element): boolean {
    const { display } = dom.styleOf(element);
    if (display !== 'contents' && !element.checkVisibility({ visibilityProperty: true })) return false;
    return !dom
      .ancestorsOf(element)
      .slice(0, 10)
      .some((at) => hidesAll(at, dom.styleOf(at)));
  }

  /** The text inside an element, without that of its fields, and the nodes that hold it. */
  function wordsOf(root: Element, { isSpoken, leavesOut, until }: Reading) {
    let text = '';
    const nodes: Text[] = [];
    let visitsLeft = 500;
    const visit = (element: Element) => {
      const style = dom.styleOf(element);
      if (element === until) visitsLeft = 0;
      if (element.matches('select, textarea, [contenteditable]') || dom.isMasked(style)) return;
      if (element !== root && (leavesOut?.(element) || (isSpoken ? isGone : hidesAll)(element, style))) {
        return;
      }
      const gap = style.display === 'inline' && !dom.is(element, 'br') ? '' : ' ';
      const name = isSpoken && (dom.attribute(element, 'aria-label') || dom.attribute(element, 'alt'));
      text += name ? ` ${name}` : gap;
      for (const child of name ? [] : hooks.childrenOf(element)) {
        if (visitsLeft-- <= 0) return;
        if (dom.isElement(child)) visit(child);
        else if (dom.isText(child) && (isSpoken || showsText(style))) {
          text += dom.cut(child.data);
          nodes.push(child);
        }
      }
      text += gap;
    };
    visit(root);
    return { text: dom.cut(text.trim()), nodes };
  }

  return { hidesAll, showsText, isShown, wordsOf };
}
