import axe from 'axe-core';
import { ADMIN_KEY } from './gateway-driver';

export const WIDE = { width: 1360, height: 860 };
export const NARROW = { width: 375, height: 740 };

/**
 * A tab of its own on the console. `problems` gathers what must never happen: an uncaught error, a breach of the
 * content security policy, a dialog opened by a script, or a request to another host.
 */
export async function openConsole(browser, origin, options = {}) {
  const context = await browser.newContext({
    baseURL: `${origin}/console/`,
    viewport: WIDE,
    locale: 'en-GB',
    timezoneId: 'Europe/London',
    reducedMotion: 'reduce',
    ...options,
  });
  context.setDefaultTimeout(30_000);
  const page = await context.newPage();
  const problems = [];
  page.on('pageerror', (error) => problems.push(String(error)));
  page.on('dialog', (dialog) => problems.push(`A script opened a dialog: ${dialog.message()}`));
  page.on('console', (line) => /Content Security Policy/i.test(line.text()) && problems.push(line.text()));
  context.on('request', (sent) => sent.url().startsWith(origin) || problems.push(`Asked for ${sent.url()}`));

  const dialog = page.getByRole('dialog');
  return {
    page,
    dialog,
    problems,
    close: () => context.close(),
    see: (text, within = page) => within.getByText(text).first().waitFor(),
    press: (name, within = page) => within.getByRole('button', { name, exact: true }).click(),
    follow: (name) => page.getByRole('link', { name }).first().click(),
    async signIn(path = '', token = ADMIN_KEY) {
      await page.goto(path);
      await page.getByLabel('Operator token or admin key').fill(token);
      await page.keyboard.press('Enter');
      await page.getByText('Live', { exact: true }).waitFor();
    },
    /** The secret that the open dialog shows. */
    async takeSecret() {
      const secret = await dialog.locator('pre').textContent();
      await dialog.getByRole('button', { name: 'Done' }).click();
      return secret;
    },
  };
}

/** What axe finds on the page, and whether it is wider than its window. */
export async function accessibilityFaults(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate('axe.run()');
  const faults = violations.flatMap(({ id, nodes }) =>
    nodes.map(({ html, failureSummary }) => `${id}: ${html.slice(0, 200)} ${failureSummary}`),
  );
  const overflow = await page.evaluate('document.documentElement.scrollWidth - innerWidth');
  return overflow > 0 ? [...faults, `The page is ${overflow} px too wide.`] : faults;
}
