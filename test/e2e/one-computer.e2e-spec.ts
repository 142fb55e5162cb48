import { startHttpServer } from '@test/support/http-server';
import { createKey } from '@test/support/lab-world';
import { describeInEachSandbox } from '@test/support/shell';
import { AGENT_KEY, describeInBothModes, startWorld } from '@test/support/world';
import { join } from 'node:path';

const ROWS = 100_000;
const RAIN = Array.from({ length: ROWS }, (_, day) => `Lòch ${day},${day % 10}\n`).join('');
const BARE = { frame: 'none' };

describeInEachSandbox('one computer', (sandbox) =>
  describeInBothModes('pipes and scripts', ({ team }) => {
    let world, site;
    let agents = 0;
    const newAgent = (options) => {
      const agent = `agent-${agents++}`;
      return (line) => world.run(line, { agent, ...BARE, ...options });
    };

    beforeAll(async () => {
      site = await startHttpServer((_, response) =>
        response.writeHead(200, { 'content-type': 'text/csv; charset=utf-8' }).end(RAIN),
      );
      // One slot, so that a command which waited for its own script's would never start.
      const env = { SHELL_SANDBOX: sandbox, SHELL_CONCURRENCY: '1' };
      const outside = { WEB_ALLOW_HOSTS: site.host };
      world = await startWorld({ team, workers: 0, env: team ? env : { ...env, ...outside } });
      if (!team) return;
      // As in the compose stack: only one worker has the workspaces, and only the other may reach the site.
      await Promise.all([
        world.addWorker(['--queues', 'shell'], { WORLD_DATA_DIR: join(world.dir, 'volume') }),
        world.addWorker(['--except', 'shell'], outside),
      ]);
    });
    afterAll(() => Promise.all([world?.close(), site.close()]));

    it('pipes a whole page into a program, and marks what comes out as outside text', async () => {
      const { screen, commands } = await world.run(`web open ${site.url}/rain.csv | grep -c ',6$'`);
      expect(screen).toContain(`<outside source="shell">\n${ROWS / 10}\n</outside>`);
      expect(commands).toMatchObject([{ environment: 'web', action: 'open', status: 'ok' }]);
    });

    it('gives an OS command what programs have made of its input, after its own text', async () => {
      const run = newAgent();
      const line = (word) => `web open ${site.url}/rain.csv | grep -m 2 ${word} | exo create_note "Rain:"`;
      expect([(await run(line('ch'))).status, (await run(line('Oban'))).status]).toEqual(['ok', 'error']);
      expect((await run('exo read_note 1')).screen).toBe('Rain:\n\nLòch 0,0\nLòch 1,1');
      expect((await run('exo read_note 2')).status).toBe('error');
    });

    it('marks what such a program prints to standard error as outside text', async () => {
      const { screen } = await world.run(`web open ${site.url}/rain.csv | cat absent | exo create_note`);
      expect(screen).toMatch(/<outside source="shell">\ncat: absent: .*\n<\/outside>/);
    });

    it('redirects into the folder where the shell stands', async () => {
      const run = newAgent();
      await run('shell run mkdir data && cd data');
      expect((await run(`web open ${site.url}/rain.csv > rain.csv`)).status).toBe('ok');
      expect((await run('shell run wc -c < /workspace/data/rain.csv')).screen).toContain(
        `${Buffer.byteLength(RAIN)}`,
      );
    });

    it('runs OS commands in a script, on its input and in its folder', async () => {
      const run = newAgent();
      const script = [
        'mkdir sub && cd sub && printf "tea\\ncafé\\n" > list.txt',
        'while read -r line; do exo create_note "$line"; done < list.txt',
        'echo from a pipe | exo create_note',
        `web download ${site.url}/rain.csv && wc -l < rain.csv`,
      ];
      const { screen, status } = await run(`shell run\n\`\`\`\n${script.join('\n')}\n\`\`\``);
      expect(screen).toMatch(
        /Saved note 1\.\nSaved note 2\.\nSaved note 3\.\n.*\/workspace\/sub\/rain\.csv.*\n100000\n/,
      );
      expect(status).toBe('ok');
      expect((await run('exo notes')).screen).toMatch(/from a pipe.*café.*tea/s);
    });

    it('runs a script inside a script, and stops one that starts itself', async () => {
      const run = newAgent();
      expect((await run("shell run echo hello | world shell run 'tr a-z A-Z' | rev")).screen).toContain(
        'OLLEH',
      );
      const { screen, status } = await run(
        "shell run echo 'world shell run bash loop.sh' > loop.sh; bash loop.sh",
      );
      expect([status, screen]).toEqual(['error', expect.stringContaining('nested 3 deep')]);
    });

    it("holds a script's commands to the policy, and shows it no key", async () => {
      const key = await createKey(world, 'careful', {
        allow: ['shell', 'twitter'],
        approve: ['twitter post'],
      });
      const run = newAgent({ key });
      const { screen } = await run(
        'shell run twitter post hello; echo "post $?"; world exo create_note tea; echo "note $?"',
      );
      expect(screen).toMatch(/post 2\n.*note 1\n/s);
      const seen = (await run('shell run env')).screen;
      expect([key, AGENT_KEY].filter((secret) => seen.includes(secret) || seen.includes('[hidden]'))).toEqual(
        [],
      );
      expect((await world.admin('GET', '/admin/approvals')).body.data).toMatchObject([
        { command: 'twitter post hello' },
      ]);
    });

    it('asks for the right of the shell for a pipe, and that of files for a redirect', async () => {
      const run = newAgent({ key: await createKey(world, 'filer', { allow: ['exo', 'file'] }) });
      expect([(await run('exo notes | wc -l')).status, (await run('exo notes > notes.txt')).status]).toEqual([
        'denied',
        'ok',
      ]);
    });

    it('runs later commands beside one in the background, and tells of that flag after an &', async () => {
      const run = newAgent();
      const [{ job }] = (
        await run('shell run --background until [ -e stop ]; do sleep 0.1; done; echo stopped')
      ).commands;
      expect((await run('shell run sleep 600 & touch stop')).screen).toContain('shell run --background');
      expect(await run(`jobs wait ${job}`)).toMatchObject({
        status: 'ok',
        screen: expect.stringContaining('stopped'),
      });
    });
  }),
);
