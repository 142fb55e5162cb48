import { messageOf, oneLine, sleep } from '@world/common';
import type { ElementHandle, JSHandle } from 'playwright-core';
import { aimAt, scripts } from '../../scripts';
import type { Aim } from '../../scripts/types';
import { type Details, refusal, type Step, type Target } from './plan';

/** How long to wait for something that covers the control to go away. */
const MAX_WAIT_MS = 1000;
const RETRY_MS = 100;
/** The time limit of Playwright's own checks. Only a control that moves, or a machine under load, needs this long. */
const TRY_MS = 2000;
const COVERED = 'Nothing was clicked, since something covers the control. Close or answer that first.';
const UNREACHABLE = 'Nothing was clicked, since a pointer cannot reach the control.';
const GONE = 'Nothing was clicked, since the control has left the page.';
const MISSED =
  'The click did not reach the control, since something got in its way at the last moment. `browser look` shows the page now.';

type Press = JSHandle<{ isReached: boolean }>;

export function planClick(target: Target): Details {
  let press: Press;
  return {
    done: `Clicked ${target.control.name}.`,
    run: async (step) => void (press = await click(target, step)),
    check: async () =>
      (await press.evaluate(({ isReached }) => isReached)) ? undefined : refusal(target, MISSED),
  };
}

/** Sends one click at most. */
export async function click(target: Target, step: Step): Promise<Press> {
  const element = (await target.element.evaluateHandle(scripts.clickableFor)) as ElementHandle;
  for (;;) {
    const { position } = await requireAim(target, element, step);
    const options = { position, timeout: TRY_MS, signal: step.signal };
    const press = await element.evaluateHandle(scripts.watchPress);
    try {
      // What appears under the pointer must be there before the click checks what it would hit.
      await element.hover(options);
      step.send();
      // With this option Playwright makes no second try once it has pressed the button.
      await element.click({ ...options, noWaitAfter: true });
      return press;
    } catch (error) {
      // Only its log tells how far Playwright got.
      const log = messageOf(error);
      const isLate = (error as Error).name === 'TimeoutError';
      const isSent = log.includes('performing click action');
      if (isLate && isSent) return press;
      if (isSent || !(isLate || log.includes('not attached to the DOM'))) throw error;
      step.unsend();
      const obstacle = obstacleIn(log);
      if (obstacle) throw refusal(target, obstacle);
    }
  }
}

async function requireAim(
  target: Target,
  element: ElementHandle,
  step: Step,
): Promise<Extract<Aim, { kind: 'clear' }>> {
  const until = performance.now() + MAX_WAIT_MS;
  for (; ; await sleep(RETRY_MS, step.signal)) {
    const aim = await aimAt(element);
    if (aim.kind === 'clear') return aim;
    if (aim.kind === 'gone') throw refusal(target, GONE);
    if (performance.now() < until) continue;
    if (aim.kind !== 'covered') throw refusal(target, UNREACHABLE);
    throw refusal(target, COVERED, `Covered by: ${oneLine(step.hide(aim.cover), 300)}`);
  }
}

function obstacleIn(log: string): string | undefined {
  if (log.includes('intercepts pointer events')) return COVERED;
  if (log.includes('is not stable')) return 'Nothing was clicked, since the control keeps moving.';
  if (/is not enabled|is inert/.test(log)) return 'Nothing was clicked, since the control is disabled.';
  return /is not visible|outside of the viewport/.test(log) ? UNREACHABLE : undefined;
}
