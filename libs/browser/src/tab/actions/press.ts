/// <reference lib="dom" />
import type { Page } from 'playwright-core';
import type { Control } from '../../page/snapshot';
import { isEditingKey } from '../keys';
import type { Details } from './plan';

const SCROLLING_KEYS = ['End', 'Home', 'PageDown', 'PageUp'];

/** `key` is as `parseKey` gives it. */
export function planPress(page: Page, focused: Control | undefined, key: string): Details {
  const isSecret = Boolean(focused?.isPassword) && isEditingKey(key);
  return {
    done: `Pressed ${isSecret ? 'a key' : key}${focused ? ` in ${focused.mark}` : ''}.`,
    detail: isSecret ? undefined : `Key: ${key}`,
    isSecret,
    async run(step) {
      if (SCROLLING_KEYS.includes(key)) await page.evaluate(focusScroller);
      step.send();
      await page.keyboard.press(key);
    },
  };
}

/**
 * Runs in the page. Keys scroll what has the focus. Where the window does not scroll, a person would first click on the
 * pane that does.
 */
function focusScroller(): void {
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
