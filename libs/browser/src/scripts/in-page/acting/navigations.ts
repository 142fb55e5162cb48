/* eslint-disable @typescript-eslint/unbound-method -- The proxies pass `this` on. */
import type { Report } from '../../types';

/**
 * Tells the function of that name of a download, which raises no event until it is answered. It also stops the page from
 * going to an address such as `tel:`. Chromium would start a program, or ask whether it may and ignore input from then on.
 */
export function watchNavigations(report: string): void {
  const { navigation } = window as unknown as { navigation: EventTarget };
  const tell = Reflect.get(window, report) as (report: Report) => Promise<void>;
  const isRefused = (address: string) => {
    if (/^(?:https?|about|blob|data|javascript):/.test(address)) return false;
    void tell({ kind: 'address', text: address });
    return true;
  };
  navigation.addEventListener('navigate', (event) => {
    const { destination, downloadRequest } = event as Event & {
      destination: { url: string };
      downloadRequest: string | null;
    };
    if (isRefused(destination.url)) event.preventDefault();
    else if (downloadRequest !== null) void tell({ kind: 'download', text: '' });
  });
  // Links to a new tab and to files raise no such event.
  addEventListener('click', (event) => {
    const link = event.composedPath().find((node) => node instanceof HTMLAnchorElement);
    if (link?.href && !event.defaultPrevented && isRefused(link.href)) event.preventDefault();
  });
  window.open = new Proxy(window.open, {
    apply(open, self, values: Parameters<Window['open']>) {
      const address = String(values[0]).trim().toLowerCase();
      return /^[a-z][a-z\d+.-]*:/.test(address) && isRefused(address)
        ? null
        : Reflect.apply(open, self, values);
    },
  });
}
