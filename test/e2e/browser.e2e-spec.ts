import { startHttpServer } from '@test/support/http-server';
import { createKey } from '@test/support/lab-world';
import { describeWith } from '@test/support/tools';
import { describeInBothModes, startWorld } from '@test/support/world';
import { join } from 'node:path';
import { PASSWORD, startHarbour } from '../fakes/harbour';

const refOf = (screen, label) => new RegExp(`\\[(e\\d+)[^\\]]*${label}`).exec(screen)[1];

describeWith('chromium')('the browser', () =>
  describeInBothModes('as an agent uses it', ({ team }) => {
    let world, site, careful;
    let agents = 0;
    const withTabs = [];
    /** What a page shows does not depend on where its tab is. */
    const itOnce = team ? () => {} : it;
    /** Gives the last command's screen, and expects its status. */
    const newAgent = (options) => {
      const agent = `agent-${agents++}`;
      const send = (line) => world.run(line, { agent, ...options });
      withTabs.push(send);
      const run = async (line, status = 'ok') => {
        const reply = await send(line);
        expect(reply).toMatchObject({ status });
        return reply.screen;
      };
      return Object.assign(run, { send });
    };
    const approvals = async () => (await world.admin('GET', '/admin/approvals')).body.data;

    beforeAll(async () => {
      site = await startHarbour();
      const env = { WEB_ALLOW_HOSTS: site.host, SHELL_SANDBOX: 'virtual' };
      world = await startWorld({ team, workers: 0, env: team ? { ...env, BROWSER_PATH: 'off' } : env });
      careful = await createKey(world, 'careful', { approve: ['browser click'] });
      if (!team) return;
      // As in the compose stack, only some workers have Chromium, and those have no workspaces.
      await Promise.all([
        world.addWorker(['--except', 'browser'], { WORLD_DATA_DIR: join(world.dir, 'volume') }),
        ...[1, 2].map(() => world.addWorker(['--queues', 'browser'], { BROWSER_PATH: undefined })),
      ]);
    });
    afterEach(() => Promise.all(withTabs.splice(0).map((send) => send('browser close'))));
    afterAll(() => Promise.all([world?.close(), site.close()]));

    it('signs in, shares its cookies with no other agent, and keeps them past the tab', async () => {
      const [run, other] = [newAgent(), newAgent()];
      await run(`env set HARBOUR_PASSWORD "${PASSWORD}"`);
      const lines = [
        `open ${site.url}/login`,
        'fill "User" demo',
        'fill "Password" $HARBOUR_PASSWORD',
        'click "Sign in"',
      ];
      expect(await run(lines.map((line) => `browser ${line}`).join('\n'))).toContain('Signed in as demo');
      expect(await other(`browser open ${site.url}`)).not.toContain('Signed in');

      await run('browser close');
      expect(await run('browser look', 'error')).toContain('No page is open');
      expect(await run(`browser open ${site.url}`)).toContain('Signed in as demo');
      await run('browser close --forget');
      expect(await run(`browser open ${site.url}`)).not.toContain('Signed in');
    });

    it('never shows a password again, though the page does', async () => {
      const run = newAgent();
      const wrong = 'n0t-the-one';
      const replies = [];
      for (const line of [
        `browser fill Password ${wrong}`,
        `browser open ${site.url}/login && browser fill User skipper && browser fill Password ${wrong}`,
        'browser click Reveal',
        'browser click "Sign in"',
        'jobs list',
      ]) {
        replies.push(await run.send(line));
      }
      expect(replies[3].screen).toContain('Wrong password: [hidden]');
      const audit = (await world.admin('GET', '/admin/audit?limit=1000')).body.data;
      expect(audit.map(({ ran }) => ran)).toContain('browser fill User skipper');
      for (const { job } of audit.filter((row) => row.job)) replies.push(await run.send(`jobs show ${job}`));
      expect(JSON.stringify([replies, audit])).not.toMatch(/n0t-the-one|Sw0rd/);
    });

    itOnce('hides a password variable in a later tab, and in an ordinary field', async () => {
      const run = newAgent();
      await run(`env set OLD_PASSWORD "${PASSWORD}"`);
      const echo = await run(`browser open ${site.url}/reminder && browser fill User $OLD_PASSWORD`);
      expect(echo).toContain('Your password is [hidden]');
      expect(echo + JSON.stringify((await world.admin('GET', '/admin/audit')).body)).not.toContain('Sw0rd');
    });

    itOnce('fills in a form that a script draws', async () => {
      const run = newAgent();
      const vessel = refOf(await run(`browser open ${site.url}/book`), 'Vessel');
      await run(`browser fill ${vessel} Maud && browser select Berth South && browser click Shore power`);
      expect(await run('browser click Book')).toContain(
        'Booked: {"vessel":"Maud","berth":"South","power":true}',
      );
    });

    itOnce('pages through a table, and acts on no control that it cannot be sure of', async () => {
      const run = newAgent();
      const details = refOf(await run(`browser open ${site.url}/ships`), 'Details');
      expect(await run('browser click Details', 'error')).toContain('Ship 2');
      expect(await run('browser click Next')).toContain('Ship 21');
      await run(`browser click ${details}`, 'error');
      expect(await run('browser back')).toContain('Ship 1 ');
      await run(`browser close && browser open ${site.url}/ships`);
      await run(`browser click ${details}`, 'error');
      expect(site.requests.filter(({ path }) => path.startsWith('/ships/'))).toEqual([]);
    });

    itOnce('pages a long text, finds a passage with its control, and pipes all of it', async () => {
      const run = newAgent();
      const first = await run(`browser open ${site.url}/rules`);
      expect(first.length).toBeLessThan(4000);
      expect(first).toContain('browser look --page 2');
      const found = await run('browser look --find where do pilots board');
      expect(await run(`browser look --page ${/\[page (\d+)/.exec(found)[1]}`)).toContain('Pilots board');
      expect(await run('browser look --page 99', 'error')).toContain('There is no page 99');
      expect(await run("browser look | grep -c '^## Rule'")).toContain('200');
      expect(await run(`browser click ${refOf(found, 'outer buoy')}`)).toContain('Title: Harbour');
    });

    it('uploads from the workspace, and saves downloads and screenshots there', async () => {
      const run = newAgent();
      await run(`file write cargo.csv "herring,12" && browser open ${site.url}/files`);
      expect(await run('browser click "Tide table"')).toContain('downloads/tides.csv');
      expect(await run(`browser open ${site.url}/tides.csv`)).toContain('browser save');
      expect(await run('browser save')).toContain('downloads/tides-2.csv');
      expect(await run('file read downloads/tides-2.csv')).toContain('high,06:10');

      await run('browser upload Manifest absent.csv', 'error');
      await run('browser upload Manifest cargo.csv && browser screenshot && browser click Send');
      expect(site.requestsTo('/manifests').at(-1).body.toString()).toMatch(
        /filename="cargo.csv".*herring,12/s,
      );
      expect(await run('shell run head -c 4 screenshot.png | tail -c 3')).toContain('PNG');
    });

    it('reaches only what the guard allows', async () => {
      const [run, forbidden] = [newAgent(), await startHttpServer((_, response) => response.end('private'))];
      expect(await run(`browser open ${forbidden.url}`, 'error')).toContain('WEB_ALLOW_HOSTS');
      for (const url of [`file://${join(world.dir, 'absent')}`, 'chrome://version']) {
        expect(await run(`browser open ${url}`, 'error')).toContain('Only http and https');
      }
      await forbidden.close();
      expect(forbidden.requests).toEqual([]);
    });

    describe('a click that awaits approval', () => {
      async function holdPayment({ line = 'browser click Pay', path = '/pay' }) {
        const run = newAgent({ key: careful });
        await run(`browser open ${site.url}${path} && browser fill PIN 90417733`);
        const [{ job }] = (await run.send(line)).commands;
        const paidBefore = site.requestsTo('/payments').length;
        const approve = async (status) => {
          await Promise.all([1, 2, 3].map(() => world.admin('POST', `/admin/approvals/${job}/approve`)));
          const screen = await run(`jobs wait ${job}`, status);
          return { screen, paid: site.requestsTo('/payments').length - paidBefore };
        };
        return { run, job, approve };
      }

      it.each(['browser click Pay', 'browser press Enter'])(
        'shows the form, and happens once: %s',
        async (line) => {
          const { run, job, approve } = await holdPayment({ line });
          const { preview } = (await approvals()).find(({ id }) => id === job);
          for (const part of [`${site.url}/pay`, 'Harbour office', 'PIN']) expect(preview).toContain(part);
          expect(preview).not.toContain('90417733');
          await run('browser look');
          expect(await approve('ok')).toEqual({ paid: 1, screen: expect.stringContaining('Title: Paid') });
        },
      );

      it.each([
        ['the agent changes a field', (run) => run('browser fill Payee Mallory')],
        ['the agent changes the password', (run) => run('browser fill PIN 11112222')],
        ['the page is loaded again', (run) => run(`browser open ${site.url}/pay`)],
        ['the page changes its own text', () => site.raiseDues(), '/pay?live'],
      ])('is refused if %s', async (...[, change, path]) => {
        const { run, approve } = await holdPayment({ path });
        await change(run);
        expect(await approve('error')).toEqual({ paid: 0, screen: expect.stringContaining('changed') });
      });

      it('is not put before an operator if it names no control', async () => {
        const run = newAgent({ key: careful });
        await run(`browser open ${site.url}`);
        await run('browser click "Launch the lifeboat"', 'error');
        expect(await approvals()).toEqual([]);
      });
    });
  }),
);
