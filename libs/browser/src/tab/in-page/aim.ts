import type { Aim } from '../script-types';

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

/** Scrolls to the element, and finds a point that hits it, and neither something over it nor another control in it. */
export function aimAt(element: HTMLElement): Aim {
  const CONTROL =
    'a[href], button, input, select, textarea, summary, [onclick], [role=button], [role=link], [role=checkbox]';
  const SHARES = [0.5, 0.25, 0.75, 0.05, 0.95];
  if (!element.isConnected) return { kind: 'gone' };

  const hostOf = (node: Node) => (node.getRootNode() as Partial<ShadowRoot>).host;
  const pathOf = (start: Element | null | undefined) => {
    const path: Element[] = [];
    for (let node = start; node; node = node.assignedSlot ?? node.parentElement ?? hostOf(node)) {
      path.push(node);
    }
    return path;
  };
  const hitAt = (x: number, y: number) => {
    // From its own root, which may be a closed one.
    let hit = (element.getRootNode() as Document).elementFromPoint(x, y);
    for (let inner; (inner = hit?.shadowRoot?.elementFromPoint(x, y)) && inner !== hit;) hit = inner;
    // Text in a slot is reported as its host.
    return hit === hostOf(element) && element.querySelector('slot') ? element : hit;
  };
  const pointsIn = (part: DOMRect) => {
    const [top, left] = [Math.max(part.top, 0), Math.max(part.left, 0)];
    const [height, width] = [
      Math.min(part.bottom, innerHeight) - top,
      Math.min(part.right, innerWidth) - left,
    ];
    return SHARES.flatMap((down) =>
      SHARES.map((across) => [left + width * across, top + height * down] as const),
    );
  };

  const around = pathOf(element);
  // A control that pulses would never hold still for the click.
  for (const animation of around.flatMap((node) => node.getAnimations())) {
    if (animation.effect?.getComputedTiming().endTime === Infinity) animation.pause();
  }

  let cover: Element | undefined;
  let shared: Aim | undefined;
  for (const block of ['nearest', 'center', 'start', 'end'] as const) {
    element.scrollIntoView({ block, inline: 'nearest', behavior: 'instant' });
    const box = element.getBoundingClientRect();
    const parts = [...element.getClientRects()].filter(({ width, height }) => width * height > 0);
    for (const [x, y] of parts.slice(0, 4).flatMap(pointsIn)) {
      const path = pathOf(hitAt(x, y));
      const depth = path.indexOf(element);
      if (depth < 0) {
        if (!around.includes(path[0]!)) cover ??= path[0];
        continue;
      }
      const position = { x: x - box.left - element.clientLeft, y: y - box.top - element.clientTop };
      if (!path.slice(0, depth).some((node) => node.matches(CONTROL))) return { kind: 'clear', position };
      // It is nothing but a wrapper of one other control, as an item of a menu is of its link.
      if (element.querySelectorAll(CONTROL).length <= 1) shared ??= { kind: 'clear', position };
    }
    if (shared) return shared;
  }
  if (!cover) return { kind: 'hidden' };
  const texts = pathOf(cover)
    .filter((node) => !around.includes(node))
    .map((node) => (node as Partial<HTMLElement>).innerText?.trim() || node.ariaLabel);
  return {
    kind: 'covered',
    cover: texts.find(Boolean)?.slice(0, 5000) ?? `a <${cover.localName}> with no text`,
  };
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
