import type { BoxKind, BoxOf, PageNode } from '../../page-data';
import type { Dom } from '../dom';

export type Boxes = ReturnType<typeof createBoxes>;

/** The part that an element plays in the layout of the text. */
export function createBoxes({ dom }: { dom: Dom }) {
  const KINDS: [BoxKind, string][] = [
    ['heading', 'h1 h2 h3 h4 h5 h6 heading'],
    ['list', 'ul ol list'],
    ['item', 'li listitem'],
    ['table', 'table grid treegrid'],
    ['row', 'tr row'],
    ['cell', 'td cell gridcell rowheader'],
    ['header', 'th columnheader'],
    ['pre', 'pre'],
    ['main', 'main'],
    ['nav', 'nav navigation menubar'],
    ['card', 'article'],
    ['dialog', 'dialog alertdialog'],
    ['timer', 'timer'],
  ];
  const BY_NAME = new dom.Map(
    KINDS.flatMap(([kind, names]) => names.split(' ').map((name) => [name, kind] as const)),
  );
  const CARD = /(?:^|[\s_-])(?:card|tile)(?:\s|$)|Card-root/;

  /** Many dialogs have no role, but are named as one, or dim what is behind them. */
  function looksLikeDialog(element: Element, style: CSSStyleDeclaration): boolean {
    if (style.position !== 'fixed' || !element.firstElementChild) return false;
    const names = `${dom.attribute(element, 'class')} ${dom.attribute(element, 'id')}`;
    return /modal|dialog/i.test(names) || /^rgba\(.*, 0\.\d+\)$/.test(style.backgroundColor);
  }

  function kindOf(element: Element, style: CSSStyleDeclaration): BoxKind | undefined {
    const { display, flexDirection } = style;
    const role = dom.attribute(element, 'role');
    const named = BY_NAME.get(role) ?? BY_NAME.get(element.localName);
    if (named === 'table' && (role === 'presentation' || role === 'none')) return 'block';
    if (named) return named;
    if (looksLikeDialog(element, style)) return 'dialog';
    if (/^(?:inline|contents|ruby|math)/.test(display) && !dom.is(element, 'br')) return undefined;
    if (CARD.test(dom.attribute(element, 'class'))) return 'card';
    return display === 'table-row' || (display === 'flex' && flexDirection.startsWith('row'))
      ? 'line'
      : 'block';
  }

  function numberOf(element: Element, kind: BoxKind): number | undefined {
    const read = (name: string) => Math.min(Math.abs(parseInt(dom.attribute(element, name))), 1e9);
    if (kind === 'heading') return read('aria-level') || Number(element.localName[1]) || 2;
    if (kind === 'cell' || kind === 'header') return read('colspan') || undefined;
    return dom.is(element, 'ol') ? read('start') || 1 : undefined;
  }

  return {
    /** An empty box, or nothing for an element that flows with the text around it. */
    boxOf(element: Element, style: CSSStyleDeclaration): BoxOf<PageNode> | undefined {
      const kind = kindOf(element, style);
      const isMessage = dom.isMessage(element);
      if (kind) return { kind, children: [], number: numberOf(element, kind), isMessage };
      return isMessage ? { kind: 'span', children: [], isMessage } : undefined;
    },

    /** What stands on each side of an element that flows with the text. */
    edgeOf(element: Element, style: CSSStyleDeclaration): string {
      if (style.display === 'contents') return '';
      const isLetter =
        element.firstChild === element.lastChild && element.firstChild?.nodeValue?.length === 1;
      if (style.display !== 'inline') return isLetter ? '' : ' ';
      return parseFloat(style.marginLeft) >= 2 || parseFloat(style.marginRight) >= 2 ? ' ' : '';
    },

    /** What an element that is drawn by the browser says, in words. */
    pictureOf(element: Element): string | undefined {
      const own = (name: string) => dom.attribute(element, name);
      if (dom.is(element, 'progress') || dom.is(element, 'meter')) {
        return `${element.value} of ${element.max}`;
      }
      const isDrawing = element.localName === 'svg' && !element.querySelector('text, a, foreignObject');
      if (!isDrawing && !element.matches('img, canvas, video, audio, object')) return undefined;
      if (own('aria-hidden') === 'true') return '';
      return own('alt') || own('aria-label') || dom.cut(element.querySelector('title')?.textContent ?? '');
    },
  };
}
