import { HIDDEN } from '@world/common';
import type { Page } from 'playwright-core';
import type { Snapshot } from '../page/snapshot';
import { scripts } from '../scripts';

const CLIP = { x: 0, y: 0, width: 2560, height: 10_000 };

/** A PNG of the whole page, up to a size. A field that shows a password as text shows dots meanwhile. */
export async function takeScreenshot(page: Page, snapshot: Snapshot, signal: AbortSignal): Promise<Buffer> {
  const secret = snapshot.controls.filter(({ isPassword, mark }) => isPassword || mark.includes(HIDDEN));
  const masks = await Promise.all(
    secret.map(async (control) => (await snapshot.elementOf(control)).evaluateHandle(scripts.mask)),
  );
  try {
    return await page.screenshot({ fullPage: true, clip: CLIP, signal, timeout: 0 });
  } finally {
    for (const masked of masks) masked.evaluate(({ restore }) => restore()).catch(() => undefined);
  }
}
