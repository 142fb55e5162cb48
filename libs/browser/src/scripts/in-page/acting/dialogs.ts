/* eslint-disable @typescript-eslint/unbound-method -- The proxies pass `this` on. */
import type { Report } from '../../types';

/**
 * Dismisses alerts in the page, and all dialogs once it is leaving, since Chromium cannot close one that is open when the
 * next document arrives. After `limit` in a row with no input between, a dialog throws, which ends a loop that opens them.
 */
export function watchDialogs({ report, limit }: { report: string; limit: number }): void {
  const { navigation } = window as unknown as { navigation: EventTarget };
  const tell = Reflect.get(window, report) as (report: Report) => Promise<void>;
  let dismissed = 0;
  let isLeaving = false;
  const reset = () => void ([dismissed, isLeaving] = [0, false]);
  for (const kind of ['pointerdown', 'keydown']) addEventListener(kind, reset, true);
  navigation.addEventListener('navigate', (event) => {
    const { destination } = event as Event & { destination: { sameDocument: boolean; url: string } };
    isLeaving = !destination.sameDocument && destination.url.startsWith('http');
  });

  for (const [dialog, refusal] of [
    ['alert', undefined],
    ['confirm', false],
    ['prompt', null],
  ] as const) {
    const apply = (open: () => unknown, self: unknown, values: unknown[]) => {
      if (dismissed++ >= limit) throw new Error('Too many dialogs were opened.');
      if (dialog === 'alert' || isLeaving) {
        void tell({ kind: dialog, text: values.length > 0 ? String(values[0]) : '' });
        return refusal;
      }
      const answer: unknown = Reflect.apply(open, self, values);
      if (answer) dismissed = 0;
      return answer;
    };
    Reflect.set(window, dialog, new Proxy(window[dialog] as () => unknown, { apply }));
  }
}
