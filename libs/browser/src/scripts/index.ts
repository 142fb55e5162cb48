import type { ElementHandle } from 'playwright-core';
import { LIMITS, type Limits } from './limits';
import type { Aim, Scripts } from './types';

// eslint-disable-next-line @typescript-eslint/no-require-imports -- An import would bring the DOM's types into this program.
const inPage = require('./in-page') as {
  initScript(globalName: string, limits: Limits): string;
  scripts: Scripts<unknown>;
};

/** Names the global constant that `INIT_SCRIPT` leaves in each document. */
export const PAGE_API = '__worldPage';
/** Names the global function that takes a `Report`. */
export const REPORT = '__worldReport';

/** Must run in each document before the page's own scripts. */
export const INIT_SCRIPT = inPage.initScript(PAGE_API, LIMITS);
export const { scripts } = inPage;

/** Scrolls to the element, and finds the point at which to click it. */
export function aimAt(element: ElementHandle): Promise<Aim> {
  return element.evaluate(
    (target, name) => (Reflect.get(globalThis, name) as { aimAt(target: unknown): Aim }).aimAt(target),
    PAGE_API,
  );
}
