/** What a person would click for this element. For a box that is drawn by its label, that is the label. */
export function clickableFor(element: HTMLElement): HTMLElement {
  if (!(element instanceof HTMLInputElement)) {
    // A link around a floated picture has no area of its own.
    const hasArea = ({ offsetWidth, offsetHeight }: HTMLElement) => offsetWidth * offsetHeight !== 0;
    return hasArea(element)
      ? element
      : ([...element.querySelectorAll<HTMLElement>('*')].find(hasArea) ?? element);
  }
  if (!['checkbox', 'radio', 'file'].includes(element.type)) return element;
  element.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
  const { x, y, width, height } = element.getBoundingClientRect();
  const hit = (element.getRootNode() as Document).elementFromPoint(x + width / 2, y + height / 2);
  if (hit === element && width > 2) return element;
  return (
    [...(element.labels ?? [])].find((label) => label.checkVisibility() && label.offsetWidth > 0) ?? element
  );
}

/** Notes whether the next press of the pointer gets to the element. */
export function watchPress(element: HTMLElement): { isReached: boolean } {
  const press = { isReached: false };
  // The window is not told what an event hits inside a closed shadow root.
  let outer: Element = element;
  for (let root; (root = outer.getRootNode()) instanceof ShadowRoot;) outer = root.host;
  const note = (event: Event) => (press.isReached ||= event.composedPath().includes(outer));
  for (const type of ['pointerdown', 'mousedown', 'click']) {
    addEventListener(type, note, { capture: true, once: true });
  }
  return press;
}
