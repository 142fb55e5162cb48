import type { BoxOf, PageNode } from '../../page-data';
import type { Dom } from '../dom';
import type { Hooks } from '../hooks';

export type Modals = ReturnType<typeof createModals>;
export interface Dialog {
  element: Element;
  box: BoxOf<PageNode>;
}

/** Which dialog is in front, and what it keeps out of reach. */
export function createModals({ dom, hooks }: { dom: Dom; hooks: Hooks }) {
  function isOnTop(element: Element): boolean {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    const y = (Math.max(top, 0) + Math.min(bottom, innerHeight)) / 2;
    return (
      bottom > 0 &&
      top < innerHeight &&
      dom.ancestorsOf(hooks.elementAt((left + right) / 2, y)).includes(element)
    );
  }

  /** Many a banner calls itself modal and blocks nothing, so this looks for a backdrop. */
  function blocksPage(dialog: Element): boolean {
    if (dialog.matches(':modal') || dom.styleOf(dom.ofDocument('body')).pointerEvents === 'none') return true;
    const fillsWindow = (element: Element) => {
      const { width, height } = element.getBoundingClientRect();
      const isPlaced = /fixed|absolute/.test(dom.styleOf(element).position);
      return isPlaced && width >= innerWidth * 0.95 && height >= innerHeight * 0.95;
    };
    const corners = [hooks.elementAt(2, 2), hooks.elementAt(innerWidth - 30, innerHeight - 30)];
    return corners.every(
      (corner) => corner && (fillsWindow(corner) || dom.ancestorsOf(corner).includes(dialog)),
    );
  }

  return {
    /** Flags the dialog in front, and gives a test for the elements outside it that can still be used. */
    findModal(dialogs: Dialog[]): { dialog: Dialog; isInReach: (element: Element) => boolean } | undefined {
      const latestFirst = dialogs.slice(-10).reverse();
      const front = latestFirst.filter(({ element }) => isOnTop(element));
      const dialog =
        front.find(({ element }) => blocksPage(element)) ??
        latestFirst.find(({ element }) => element.matches(':modal'));
      const first =
        dialog ??
        latestFirst.find(({ element }) => element.matches('[aria-modal=true]:not([aria-hidden=true])'));
      if (first) first.box.isModal = true;
      if (!dialog) return undefined;
      // A dialog's menus and pickers are often drawn outside it, above the backdrop.
      const isPopup = (element: Element) => {
        const list = element.closest('[role=listbox], [role=menu]');
        return isOnTop(list ?? element);
      };
      return { dialog, isInReach: (element) => !dialog.element.matches(':modal') && isPopup(element) };
    },
  };
}
