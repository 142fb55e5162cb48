import type { Page } from 'playwright-core';
import type { Control } from '../../page/snapshot';
import { scripts } from '../../scripts';
import { isEditingKey } from '../keys';
import type { Details } from './plan';

const SCROLLING_KEYS = ['End', 'Home', 'PageDown', 'PageUp'];

/** `key` is as `parseKey` gives it. */
export function planPress(page: Page, focused: Control | undefined, key: string): Details {
  const isSecret = Boolean(focused?.isPassword) && isEditingKey(key);
  return {
    done: `Pressed ${isSecret ? 'a key' : key}${focused ? ` in ${focused.name}` : ''}.`,
    detail: isSecret ? undefined : `Key: ${key}`,
    isSecret,
    async run(step) {
      if (SCROLLING_KEYS.includes(key)) await page.evaluate(scripts.focusScroller);
      step.send();
      await page.keyboard.press(key);
    },
  };
}
