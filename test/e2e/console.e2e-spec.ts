import { startFakeOpenAi } from '@test/fakes/openai';
import { followScript, output, script } from '@test/support/agent-script';
import { openBrowser } from '@test/support/browser';
import { accessibilityFaults, openConsole } from '@test/support/console';
import { startHttpServer } from '@test/support/http-server';
import { describeWith } from '@test/support/tools';
import { until } from '@test/support/until';
import { startWorld } from '@test/support/world';
import { readFileSync } from 'node:fs';

const HOSTILE = '<img src=x onerror=alert(1)>';

describeWith('chromium')('the console of a new installation', () => {
  it('signs in by the printed link, shows how to start, and says when the connection is lost', async () => {
    const keys = { WORLD_ADMIN_KEY: undefined, WORLD_INTERFACE_KEY: undefined };
    const [world, browser] = await Promise.all([startWorld({ env: keys }), openBrowser()]);
    try {
      const [gateway] = world.gateways;
      const [link] = await gateway.waitFor(/http\S+#code=\S+/);
      const { page, see, problems } = await openConsole(browser, gateway.url);
      await page.goto('');
      await see('Sign in to World Interface');
      expect(await accessibilityFaults(page)).toEqual([]);

      await page.goto(link);
      await see('Start your first agent');
      expect(page.url()).not.toContain('code=');
      expect(await page.evaluate('document.cookie')).toBe('');
      expect(await accessibilityFaults(page)).toEqual([]);

      await gateway.stop('SIGKILL');
      await see('The connection is lost.');
      await see('Start your first agent');
      await world.addGateway({ PORT: new URL(gateway.url).port });
      await see(/^Live$/);
      expect(problems).toEqual([]);
    } finally {
      await Promise.all([world.close(), browser.close()]);
    }
  });
});

describeWith(
  'chromium',
  'redis',
  'postgres',
)('the console of a team', () => {
  let world, model, browser, tab;
  const create = async (path, body) => (await world.admin('POST', `/admin/${path}`, body)).body;

  beforeAll(async () => {
    [model, browser] = await Promise.all([startFakeOpenAi(), openBrowser()]);
    model.always(followScript);
    world = await startWorld({ team: true, env: model.env });
  });
  afterAll(() => Promise.all([world, model, browser].map((server) => server?.close())));
  beforeEach(async () => {
    tab = await openConsole(browser, world.gateways[0].url, { timezoneId: 'Asia/Tokyo' });
  });
  afterEach(async () => {
    await tab.close();
    expect(tab.problems).toEqual([]);
  });

  it('shows an approver a post with its picture as it arrives, and names them in the audit', async () => {
    const { page, dialog, see, press } = tab;
    const { key } = await create('keys', { name: 'press', approve: ['twitter post'] });
    const { token } = await create('operators', { name: 'on-call', role: 'approver' });
    await tab.signIn('approvals', token);
    await see('Nothing waits for a person');

    const url = world.gateways[1].url;
    const headers = { authorization: `Bearer ${key}` };
    const body = await page.screenshot({ clip: { x: 0, y: 0, width: 40, height: 30 } });
    await fetch(`${url}/v1/workspace/boat.png`, { method: 'PUT', headers, body });
    await world.run(`twitter post "${HOSTILE} \u202eevil" --media_url boat.png`, { key, url });
    await see(HOSTILE, page.locator('pre'));
    await see('U+202E');
    await see('file write');
    const picture = page.getByAltText('The picture that will be posted');
    await until(async () => expect(await picture.evaluate((image) => image.naturalWidth)).toBe(40));
    await until(async () => expect(await page.title()).toMatch(/^\(1\) Approvals/));

    await press('Approve');
    await press('Approve', dialog);
    await see('This no longer waits');
    await see('on-call', page.getByRole('main'));
    const { data } = (await world.admin('GET', '/admin/audit?key=press&action=post')).body;
    expect(data).toMatchObject([{ status: 'ok', operator: 'on-call' }]);
  });

  it('hosts an agent, follows its run, rejects its post, answers its question, and deletes it', async () => {
    const { page, dialog, see, press, follow } = tab;
    await create('keys', { name: 'harbour', approve: ['twitter post'] });
    await tab.signIn('agents');
    await press('New agent');
    await dialog.getByLabel('Name').fill('ferry');
    await dialog.getByRole('combobox', { name: 'Key' }).click();
    await page.getByRole('option', { name: 'harbour' }).click();
    await dialog.getByLabel('At set times').check();
    await dialog.getByLabel('Task').fill('Check the sailings.');
    await dialog.getByLabel('Cron expression').fill('daily');
    await press('Create');
    await see('schedule.cron needs five fields', dialog.getByRole('alert'));
    await dialog.getByLabel('Cron expression').fill('0 0 29 2 *');
    await dialog.getByRole('combobox', { name: 'Time zone' }).fill('UTC');
    await see(/29 Feb \d{4}, 09:00:00/, dialog);
    await press('Create');
    await see('No runs yet');
    await see('Check the sailings.');
    const agentPage = page.url();

    await press('Give a task');
    await dialog
      .getByLabel('Task')
      .fill(script('twitter post "Storm"', 'inbox ask "Wait?"', output('Done.')));
    await press('Start the run');
    await see('It waits for an approval');
    const runPage = page.url();
    await follow('Open it');
    await press('Reject');
    await dialog.getByLabel('Reason').fill('Too vague');
    await press('Reject', dialog);
    await see('Denied: an operator rejected it: Too vague');
    await follow('Next');
    await page.getByLabel('Your answer').fill('Yes, until noon.');
    await press('Send the answer');
    await see('This no longer waits');
    await page.goto(runPage);
    for (const text of [/^completed$/, 'rejected it: Too vague', 'Yes, until noon.', '18 tokens']) {
      await see(text);
    }

    await page.goto(`${agentPage}/files`);
    await press('Upload');
    const file = { name: 'tides #1 50%.csv', mimeType: 'text/csv', buffer: Buffer.from('Mon,06:12') };
    await dialog.locator('input[type=file]').setInputFiles(file);
    await press('Upload', dialog);
    await follow(file.name);
    await see('Mon,06:12', dialog);
    const [download] = await Promise.all([page.waitForEvent('download'), follow('Download')]);
    expect(readFileSync(await download.path(), 'utf8')).toBe('Mon,06:12');
    await press('Close');
    await page.locator('a:focus', { hasText: file.name }).waitFor();

    await press('Delete');
    await dialog.getByLabel('to confirm').fill('delete');
    await press('Delete for good');
    await see('The agent is deleted.');
    expect((await world.admin('GET', '/admin/agents?name=ferry')).body.data).toEqual([]);
  }, 120_000);

  it('cancels a run', async () => {
    const { id } = await create('agents', { key: 'default', name: 'idle' });
    const run = await create(`agents/${id}/runs`, { task: script('inbox wait --for 1h') });
    await tab.signIn(`runs/${run.id}`);
    await tab.see(/^waiting$/);
    await tab.press('Cancel the run');
    await tab.press('Cancel the run', tab.dialog);
    await tab.see('The run was cancelled.');
  });

  it('makes a key whose rules hold in the terminal, then rotates and revokes it', async () => {
    const { page, dialog, see, press } = tab;
    await tab.signIn('keys');
    await press('New key');
    await dialog.getByLabel('Name').fill('notes');
    await press('Add a budget');
    await dialog.getByRole('combobox', { name: 'Commands' }).fill('exo cre');
    await page.getByRole('option', { name: 'exo create_note' }).click();
    await dialog.getByRole('textbox', { name: 'At most' }).fill('1');
    await press('Create');
    const key = await tab.takeSecret();

    await page.goto('terminal?key=notes&agent=clerk');
    await page.getByRole('textbox', { name: 'Command' }).fill('exo create_note "High water at six"');
    await page.keyboard.press('Enter');
    await see('Saved note 1.');
    await page.keyboard.press('ArrowUp');
    await page.keyboard.press('Enter');
    await see(/^denied$/);
    expect((await world.run('exo notes', { key, agent: 'clerk' })).screen).toContain('High water at six');

    await page.goto('keys/notes');
    await see('1 of 1/h');
    await press('Rotate');
    await press('Rotate', dialog);
    const rotated = await tab.takeSecret();
    await expect(world.run('help', { key, url: world.gateways[0].url })).rejects.toMatchObject({
      status: 401,
    });
    expect((await world.run('help', { key: rotated, url: world.gateways[0].url })).status).toBe('ok');
    await press('Revoke');
    await dialog.getByLabel('to confirm').fill('notes');
    await press('Revoke for good');
    await see('The key is revoked.');
  });

  it('pauses everything by keyboard alone', async () => {
    const { page, see } = tab;
    const tabTo = (name) =>
      until(async () => {
        await page.keyboard.press('Tab');
        expect(await page.evaluate('document.activeElement.textContent')).toBe(name);
      });
    await tab.signIn();
    for (const name of ['Pause everything', 'Pause']) {
      await tabTo(name);
      await page.keyboard.press('Enter');
    }
    await see('Everything is paused.');
    expect((await world.run('exo create_note "x"', { url: world.gateways[0].url })).status).toBe('denied');
    await tab.press('Resume');
    await see('Pause everything');
  });

  it('filters, pages, follows and exports the audit', async () => {
    const { page, see, press, follow } = tab;
    const note = (text) => world.run(`exo create_note "${text}"`, { agent: '=pager' });
    for (let number = 0; number <= 50; number++) await note(`entry ${number}.`);
    await tab.signIn('audit');
    await page.getByLabel('Agent').fill('=pager');
    await page.waitForURL(/agent=/);
    await press('Next');
    await see('entry 0.');
    await page.reload();
    await see('entry 0.');
    await press('Previous');
    await note(HOSTILE);
    await see(HOSTILE);

    const [download] = await Promise.all([page.waitForEvent('download'), follow('Export CSV')]);
    const lines = readFileSync(await download.path(), 'utf8')
      .trim()
      .split('\n');
    expect(lines).toHaveLength(53);
    expect(lines[1]).toContain("'=pager");
  });

  it('shows why a webhook fails, and that it has recovered', async () => {
    const { page, dialog, see, press, follow } = tab;
    let status = 500;
    const receiver = await startHttpServer((_request, response) => response.writeHead(status).end());
    try {
      await tab.signIn('settings/webhooks');
      await press('New webhook');
      await dialog.getByLabel('Address').fill(`${receiver.url}/hook`);
      await press('Create');
      expect(await tab.takeSecret()).toMatch(/^whsec_/);
      await follow('/hook');
      await press('Send a test');
      await see(/\b500\b/, page.getByRole('table'));
      status = 200;
      await see(/^delivered$/);
    } finally {
      await receiver.close();
    }
  });

  it('offers a viewer no change, leads to Bull Board, and signs them out when they are removed', async () => {
    const { page, see } = tab;
    const { token } = await create('operators', { name: 'wallboard', role: 'viewer' });
    const { key } = await create('keys', { name: 'held', approve: ['exo *'] });
    await world.run('exo create_note "Held"', { key, url: world.gateways[1].url });
    const { id } = await create('agents', { key: 'held', name: 'watched' });
    await tab.signIn('', token);
    for (const [address, text] of [
      ['', 'Workers and queues'],
      ['approvals', 'Only an approver or an admin'],
      [`agents/${id}`, 'No runs yet'],
      ['keys/held', 'Needs approval'],
      ['terminal', 'Only an admin'],
      ['settings/operators', /^viewer$/],
      ['settings/health', 'Bull Board'],
    ]) {
      await page.goto(address);
      await see(text);
      expect([address, await page.getByRole('main').getByRole('button').allTextContents()]).toEqual([
        address,
        [],
      ]);
    }
    const [board] = await Promise.all([page.context().waitForEvent('page'), tab.follow('Bull Board')]);
    await see('shell', board);

    await world.admin('DELETE', '/admin/operators/wallboard');
    await see('Sign in to World Interface');
  });

  it('says on every page that no job can run, while there is no worker', async () => {
    await tab.signIn('keys');
    await world.workers[0].stop('SIGKILL');
    await tab.see('No worker is running.');
  });
});
