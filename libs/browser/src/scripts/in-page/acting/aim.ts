import type { Aim } from '../../types';
import type { Dom } from '../dom';
import type { Hooks } from '../hooks';

/** Scrolls to the element, and finds a point that hits it, and neither something over it nor another control in it. */
export function createAim({ dom, hooks }: { dom: Dom; hooks: Hooks }) {
  const CONTROL =
    'a[href], button, input, select, textarea, summary, [onclick], [role=button], [role=link], [role=checkbox]';
  const SHARES = [0.5, 0.25, 0.75, 0.05, 0.95];

  return function aimAt(element: HTMLElement): Aim {
    if (!element.isConnected) return { kind: 'gone' };

    const root = element.getRootNode() as Document | ShadowRoot;
    const hitAt = (x: number, y: number) => {
      const hit = hooks.elementAt(x, y, root);
      // Text in a slot is reported as its host.
      return 'host' in root && hit === root.host && element.querySelector('slot') ? element : hit;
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

    const around = dom.ancestorsOf(element);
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
        const path = dom.ancestorsOf(hitAt(x, y));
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
    const texts = dom
      .ancestorsOf(cover)
      .filter((node) => !around.includes(node))
      .map((node) => (node as Partial<HTMLElement>).innerText?.trim() || node.ariaLabel);
    return {
      kind: 'covered',
      cover: texts.find(Boolean)?.slice(0, 5000) ?? `a <${cover.localName}> with no text`,
    };
  };
}
