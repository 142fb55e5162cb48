import { openBrowser } from '@test/support/browser';
import { startBusyWorld } from '@test/support/busy-world';
import { accessibilityFaults, NARROW, openConsole, WIDE } from '@test/support/console';
import { describeWith } from '@test/support/tools';
import { join } from 'node:path';

/** A name, an address, a text that shows once the page has loaded, and perhaps a button to press first. */
const PAGES = [
  ['home', () => '', 'Invoice 2041'],
  ['approval', ({ approval }) => `approvals/${approval}`, 'Saved note 1'],
  ['approve', ({ approval }) => `approvals/${approval}`, 'It runs once', 'Approve'],
  ['question', ({ question }) => `questions/${question}`, 'Match December'],
  ['agents', () => 'agents', 'Every 12h'],
  ['agent', ({ agents }) => `agents/${agents.tides.id}`, 'completed'],
  ['agent-edit', ({ agents }) => `agents/${agents.ferry.id}`, 'Next firings, in your time', 'Edit'],
  ['agent-commands', ({ agents }) => `agents/${agents.ferry.id}/commands`, 'web open'],
  ['agent-notes', ({ agents }) => `agents/${agents.ferry.id}/notes`, 'cancelled for wind'],
  ['agent-files', ({ agents }) => `agents/${agents.tides.id}/files`, /^\d+ B$/],
  ['agent-inbox', ({ agents }) => `agents/${agents.ferry.id}/inbox`, 'Leave out the weather'],
  ['agent-cost', ({ agents }) => `agents/${agents.ferry.id}/cost`, 'gpt-6-luna'],
  ['runs', () => 'runs', 'Match December'],
  ['run', ({ runs }) => `runs/${runs.ferry.id}`, 'It waits for an approval'],
  ['run-stopped', ({ runs }) => `runs/${runs.digest.id}`, 'Stopped: repeating'],
  ['keys', () => 'keys', 'Needs approval for'],
  ['key', () => 'keys/harbour', '1 of 5/h'],
  ['key-edit', () => 'keys/harbour', 'Add a budget', 'Edit the policy'],
  ['audit', () => 'audit', 'Unbroken'],
  ['audit-row', () => 'audit?entry=3', 'Status'],
  ['usage', () => 'usage', 'harbour/ferry'],
  ['terminal', () => 'terminal', 'twitter'],
  ['operators', () => 'settings/operators', 'wallboard'],
  ['webhooks', () => 'settings/webhooks', 'no failures'],
  ['deliveries', ({ webhook }) => `settings/webhooks/${webhook.id}`, 'delivered'],
  ['health', () => 'settings/health', 'agent model'],
  ['missing', () => 'runs/run_0', 'There is no run'],
];

describeWith('chromium')('every page of the console', () => {
  let busy, browser;
  beforeAll(async () => {
    [busy, browser] = await Promise.all([startBusyWorld(), openBrowser()]);
  }, 120_000);
  afterAll(() => Promise.all([busy?.close(), browser?.close()]));

  describe.each([
    ['wide', 'light', WIDE],
    ['narrow', 'dark', NARROW],
  ])('%s and %s', (size, colorScheme, viewport) => {
    let tab;
    beforeAll(async () => {
      tab = await openConsole(browser, busy.world.url, { viewport, colorScheme });
      await tab.signIn();
    });
    afterAll(() => tab?.close());

    it.each(PAGES.map((page) => [page[0], page]))(
      '%s passes axe and fits its window',
      async (name, [, addressOf, text, button]) => {
        const { page } = tab;
        await page.goto(addressOf(busy));
        if (button) await tab.press(button);
        await page.getByText(text).locator('visible=true').first().waitFor();
        await page.getByRole('status', { name: 'Loading' }).first().waitFor({ state: 'detached' });
        // To look at the pages, name a folder in CONSOLE_SCREENSHOTS.
        const folder = process.env.CONSOLE_SCREENSHOTS;
        if (folder) {
          await page.screenshot({
            path: join(folder, `${name}-${size}.png`),
            fullPage: size === 'narrow' && !button,
          });
        }
        expect([...(await accessibilityFaults(page)), ...tab.problems.splice(0)]).toEqual([]);
      },
    );
  });
});
