import { DatabaseSync } from '@photostructure/sqlite';
import { writeFiles } from '@test/support/files';
import { createKey } from '@test/support/lab-world';
import { until } from '@test/support/until';
import { startWorld } from '@test/support/world';
import { join } from 'node:path';

const DAY = 86_400_000;
const WIDGETS = `module.exports = { widgets: [
  { name: 'footer', position: 'bottom', render: ({ agent }) => 'Yours, ' + agent.name },
  { name: 'broken', position: 'top', render() { throw new Error('no fuel'); } },
  { name: 'slow', position: 'top', render: () => new Promise(() => {}) },
] };`;

describe("an operator's choices", () => {
  let world;
  beforeAll(async () => {
    const env = {
      PREPROCESSOR: 'off',
      SHELL_SANDBOX: 'off',
      WORLD_WIDGETS: 'footer,broken,slow',
      WORLD_AUDIT_DAYS: '3',
    };
    world = await startWorld({ env, prepare: (dir) => writeFiles(dir, { 'plugins/widgets.js': WIDGETS }) });
  });
  afterAll(() => world.close());

  it('shows the chosen widgets, less those that throw or are slow, which it logs', async () => {
    const { screen } = await world.run('env list', { history: [], agent: 'ada' });
    expect(screen).toBe('World Interface\n\nYou have no variables.\n\nYours, ada');
    await world.gateways[0].waitFor(/broken.*left out: no fuel.*slow.*left out/s);
  });

  it('takes exact syntax only, and has no shell', async () => {
    for (const message of ['twiter home', '`twitter home`', 'shell run ls']) {
      expect((await world.run(message)).commands).toEqual([]);
    }
    expect((await world.run('twitter home')).status).toBe('ok');
  });

  it('lets approvals expire after a day, and audit rows after their time', async () => {
    const key = await createKey(world, 'careful', { approve: ['exo create_note'] });
    const [{ job }] = (await world.run('exo create_note too late', { key })).commands;
    const audited = async () => (await world.admin('GET', '/admin/audit')).body.data.map(({ ran }) => ran);
    expect(await audited()).toEqual(['twitter home', 'env list']);

    const db = new DatabaseSync(join(world.dir, '.world/world.sqlite'), { timeout: 5000 });
    db.exec(`update jobs set created_at = created_at - ${DAY + 1};
      update audit set at = at - ${DAY} * (case ran when 'env list' then 4 else 2 end)`);
    db.close();
    expect((await world.admin('POST', `/admin/approvals/${job}/approve`)).status).toBe(404);
    await world.addGateway();
    await until(async () => expect(await audited()).toEqual(['exo create_note "too late"', 'twitter home']));
    expect((await world.run(`jobs show ${job}`, { key })).screen).toContain('expired');
  });
});
