/**
 * Keys scroll what has the focus. Where the window does not scroll, a person would first click on the
 * pane that does.
 */
export function focusScroller(): void {
  const scrolls = (element: Element) => element.scrollHeight > element.clientHeight + 1;
  const { activeElement, scrollingElement } = document;
  if (activeElement?.matches(':read-write, select, iframe, [role], [type=range]')) return;
  if (scrollingElement && scrolls(scrollingElement)) return;
  const area = (element: Element) => element.clientWidth * element.clientHeight;
  const [pane] = [...document.querySelectorAll<HTMLElement>('body *')]
    .filter((element) => scrolls(element) && /auto|scroll/.test(getComputedStyle(element).overflowY))
    .sort((a, b) => area(b) - area(a));
  if (!pane || pane.contains(activeElement)) return;
  if (!pane.hasAttribute('tabindex')) pane.tabIndex = -1;
  pane.focus({ preventScroll: true });
}
