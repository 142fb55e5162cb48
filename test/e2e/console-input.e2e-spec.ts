import { openBrowser } from '@test/support/browser';
import { accessibilityFaults, openConsole } from '@test/support/console';
import { describeWith } from '@test/support/tools';
import { until } from '@test/support/until';
import { ADMIN_KEY, startWorld } from '@test/support/world';

describeWith('chromium')('what an operator enters in the console', () => {
  let world, browser, tab;
  const admin = async (method, path, body?) => (await world.admin(method, `/admin/${path}`, body)).body;
  const host = (name, fields = {}) => admin('POST', 'agents', { key: 'default', name, ...fields });

  beforeAll(async () => {
    [world, browser] = await Promise.all([startWorld(), openBrowser()]);
  });
  afterAll(() => Promise.all([world?.close(), browser?.close()]));
  beforeEach(async () => {
    tab = await openConsole(browser, world.url);
  });
  afterEach(async () => {
    await tab.close();
    expect(tab.problems).toEqual([]);
  });

  it('changes only the fields of an agent that were edited', async () => {
    const { page, dialog, see, press } = tab;
    const definition = { instructions: '  Be brief.\r\n', task: 'Look.\n', schedule: { cron: '0 7 29 2 *' } };
    const { id } = await host('ferry\u202e', definition);
    await tab.signIn(`agents/${id}`);
    await see('U+202E', page.getByRole('heading', { level: 1 }));
    await press('Edit');
    await admin('PATCH', `agents/${id}`, { model: 'theirs' });
    await dialog.getByRole('textbox', { name: 'Cap in dollars' }).fill('5');
    await press('Save');
    await see('Saved.');
    const { instructions, task, schedule, model, spend } = await admin('GET', `agents/${id}`);
    expect({ instructions, task, schedule }).toEqual(definition);
    expect({ model, spend }).toEqual({ model: 'theirs', spend: { usd: '5/d' } });
  });

  it('saves a pattern that was typed but not entered, and keeps a colleague’s new rule', async () => {
    const { page, dialog, see, press } = tab;
    await admin('POST', 'keys', { name: 'press' });
    await tab.signIn('keys/press');
    await press('Edit the policy');
    await admin('PATCH', 'keys/press', { budgets: { 'web *': '5/h' } });
    const patterns = dialog.getByRole('combobox', { name: 'Needs approval' });
    await patterns.click();
    await page.getByRole('option', { name: 'exo *' }).waitFor();
    expect(await accessibilityFaults(page)).toEqual([]);
    await patterns.fill('twitter post');
    await press('Save');
    await see('Saved.');
    const key = (await admin('GET', 'keys')).data.find(({ name }) => name === 'press');
    expect(key).toMatchObject({ approve: ['twitter post'], budgets: { 'web *': '5/h' } });
  });

  it('outlasts Escape, Back and the end of the session, but not signing out', async () => {
    const { page, dialog, see, press, follow } = tab;
    const instructions = dialog.getByLabel('Instructions');
    const signInAgain = async () => {
      await page.getByLabel('Operator token or admin key').fill(ADMIN_KEY);
      await page.keyboard.press('Enter');
    };
    await host('tides');
    await tab.signIn('agents');
    await follow('tides');
    await page.locator('h1:focus', { hasText: 'tides' }).waitFor();
    await press('Edit');
    await page.keyboard.press('Escape');
    await dialog.waitFor({ state: 'detached' });

    await press('Edit');
    await instructions.fill('Half a thought');
    await page.evaluate('history.back()');
    await see('press Discard');
    await page.keyboard.press('Escape');
    await page.context().clearCookies();
    await see('Sign in to World Interface');
    expect(await dialog.count()).toBe(0);
    await signInAgain();
    expect(await instructions.inputValue()).toBe('Half a thought');
    await press('Save');
    await see('Saved.');

    await follow('Terminal');
    const command = page.getByRole('textbox', { name: 'Command' });
    await command.fill('private');
    await press('Signed in as admin key');
    await page.getByRole('menu').waitFor();
    expect(await accessibilityFaults(page)).toEqual([]);
    await Promise.all([page.waitForEvent('load'), page.getByRole('menuitem', { name: 'Sign out' }).click()]);
    await signInAgain();
    expect(await command.inputValue()).toBe('');
  });

  it('cannot be closed while a secret is on its way', async () => {
    const { page, dialog, press } = tab;
    await admin('POST', 'keys', { name: 'leaked' });
    await tab.signIn('keys/leaked');
    await page.route('**/rotate', async (route) => {
      await dialog.getByRole('button', { name: 'Go back', disabled: true }).waitFor();
      await press('Close');
      await route.continue();
    });
    await press('Rotate');
    await press('Rotate', dialog);
    expect((await world.run('help', { key: await tab.takeSecret() })).status).toBe('ok');
  });

  it('is said to have come too late, if a colleague has decided first', async () => {
    const { page, dialog, see, press } = tab;
    const { key } = await admin('POST', 'keys', { name: 'held', approve: ['exo *'] });
    await world.run('exo create_note "Held"', { key });
    const [{ id }] = (await admin('GET', 'approvals')).data;
    await tab.signIn(`approvals/${id}`);
    await page.route('**/reject', async (route) => {
      await admin('POST', `approvals/${id}/approve`);
      await route.continue();
    });
    await press('Reject');
    await press('Reject', dialog);
    await see('This no longer waits');
    await see('It may have been decided');
  });

  it('stops a command in the terminal', async () => {
    const { page, see, press } = tab;
    await tab.signIn('terminal?agent=waiter');
    await page.getByRole('textbox', { name: 'Command' }).fill('inbox wait --for 1h');
    await press('Run');
    await press('Stop');
    await see('Stopped.', page.getByRole('log'));
    await see('inbox wait', page.getByRole('log'));
  });

  it('shows the next page of a list from its top', async () => {
    const { page, press } = tab;
    for (let number = 0; number < 100; number++) {
      await admin('POST', 'operators', { name: `duty-${number}`, role: 'viewer' });
    }
    await tab.signIn('settings/operators');
    await press('Next');
    await tab.see('duty-99');
    await until(async () => expect(await page.evaluate('scrollY')).toBe(0));
  });

  it('keeps a filter when a row is opened straight after typing it', async () => {
    const { page, see, follow } = tab;
    await world.run('exo create_note "Quick"', { agent: 'hasty' });
    await tab.signIn('audit');
    await see('Quick');
    await page.getByLabel('Agent').fill('hasty');
    await follow('Quick');
    await page.waitForURL(/agent=hasty&entry=/);
  });
});
