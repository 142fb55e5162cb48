import { createKey } from '@test/support/lab-world';
import { clock, useTestOs } from '@test/support/test-os';
import { adaptClassic } from '../../libs/os/src/catalogue/plugins/classic.adapter';

const HOUR = 3_600_000;
const start = useTestOs();

describe('keys', () => {
  it('keep their data through a rotation, and from every other key', async () => {
    const os = await start();
    const old = await createKey(os, 'rotating');
    await os.run('exo create_note private', { key: old, agent: 'a' });
    const job = await os.jobOf('jobs start lab look private', { key: old, agent: 'a' });
    expect((await os.run('exo notes', { agent: 'a' })).screen).not.toContain('private');
    expect(await os.statusOf(`jobs show ${job}`, { agent: 'a' })).toBe('error');

    const { key } = (await os.admin('POST', '/admin/keys/rotating/rotate')).body;
    await expect(os.run('help', { key: old })).rejects.toMatchObject({ status: 401 });
    expect((await os.run('exo notes', { key, agent: 'a' })).screen).toContain('private');
    expect(JSON.stringify((await os.admin('GET', '/admin/keys')).body)).not.toMatch(/wi_|hash/i);

    await os.admin('DELETE', '/admin/keys/rotating');
    await expect(os.run('help', { key })).rejects.toMatchObject({ status: 401 });
    const namesake = await createKey(os, 'rotating');
    expect((await os.run('exo notes', { key: namesake, agent: 'a' })).screen).not.toContain('private');
  });

  it('are refused with a bad name or rule', async () => {
    const os = await start();
    for (const [key, cause] of [
      [{ name: 'a b' }, /name must be/],
      [{ name: 'DEFAULT' }, /already exists/],
      [{ name: 'x', allow: 'exo *' }, /allow must be a list/],
      [{ name: 'x', budgets: { '*': 'often' } }, /budgets must be/],
      [{ name: 'x', approve: ['twiter post'] }, /matches no command/],
      [{ name: 'x', budget: {} }, /budget should not exist/],
    ]) {
      const { status, body } = await os.admin('POST', '/admin/keys', key);
      expect([status, body.error.message]).toEqual([400, expect.stringMatching(cause)]);
    }
  });

  it('have a cap on their agent names', async () => {
    const os = await start({ env: { WORLD_MAX_AGENTS: '3' } });
    const replies = await Promise.allSettled([...'abcdefgh'].map((agent) => os.run('help', { agent })));
    expect(replies.map(({ reason }) => reason?.status).filter(Boolean)).toEqual(Array(5).fill(429));
  });
});

describe('an allow list', () => {
  it('holds in help and hints too, until it is changed', async () => {
    const os = await start();
    const key = await createKey(os, 'scoped', { allow: ['lab look', 'twitter home'] });
    for (const command of ['lab make x', 'lab mak x', 'jobs start lab make x', 'lab make']) {
      expect(await os.statusOf(command, { key })).toBe('denied');
    }
    expect((await os.run('help', { key })).screen).not.toContain('exo');
    expect((await os.run('twitter help', { key })).screen).not.toContain('twitter post');
    expect((await os.run('lab look x', { key })).screen.match(/^Next: .*/gm)).toEqual([
      'Next: lab look again',
    ]);

    await os.admin('PATCH', '/admin/keys/scoped', { allow: null });
    expect(await os.statusOf('lab make x', { key })).toBe('ok');
  });

  it.each([
    ['narrowed', 'lab launch', ['PATCH', '/admin/keys/late', { allow: ['exo *'] }]],
    ['narrowed', 'lab look', ['PATCH', '/admin/keys/late', { allow: ['exo *'] }]],
    ['paused', 'lab launch', ['POST', '/admin/pause']],
    ['revoked', 'lab look', ['DELETE', '/admin/keys/late']],
  ])('is asked again when its key was %s while %s waited', async (_change, command, request) => {
    const os = await start({ env: { WORLD_CONCURRENCY: 'lab=1' } });
    const key = await createKey(os, 'late');
    await os.run('jobs start lab look hold');
    await os.run(`jobs start ${command} too late`, { key });
    await os.admin(...request);
    (await os.lab.call('hold')).end();
    await os.idle();
    expect(os.lab.started()).toEqual(['hold']);
    expect((await os.admin('GET', '/admin/audit?key=late')).body.data).toMatchObject([{ status: 'denied' }]);
  });
});

describe("an environment's own help", () => {
  async function startWithPlugin(rules) {
    const heard = [];
    const plugin = {
      getCommands: () => [{ name: 'send', description: 'Sends mail' }, { name: 'peek' }],
      handleCommand: (command, messages) => ({
        content: `Its own page ${heard.push([command, messages.length])}`,
      }),
    };
    const os = await start({ plugins: [await adaptClassic(plugin, 'mail')] });
    return { os, heard, key: await createKey(os, 'asking', rules) };
  }
  const ASKINGS = ['mail help "send it"', 'jobs start mail help send', 'mail help'];

  it('gets the words of a key that no rule holds back from it', async () => {
    const { os, heard, key } = await startWithPlugin({ approve: ['lab launch'] });
    expect((await os.run(ASKINGS[0], { key })).screen).toContain('Its own page');
    expect(heard).toEqual([['help "send it"', 2]]);
  });

  it.each([[['exo *']], [['mail peek']], [['mail help']]])(
    'is not asked for a key that may only use %s',
    async (allow) => {
      const { os, heard, key } = await startWithPlugin({ allow });
      for (const command of ASKINGS) {
        const { commands, screen } = await os.run(command, { key });
        expect([commands.length, screen]).toEqual([1, expect.not.stringContaining('Sends mail')]);
      }
      await os.idle();
      expect(heard).toEqual([]);
    },
  );

  it.each([
    ['an approval', { approve: ['mail send'] }],
    ['a budget', { budgets: { '*': '0/d' } }],
    ['a pause', {}],
  ])('gets no word of the agent past %s', async (obstacle, rules) => {
    const { os, heard, key } = await startWithPlugin(rules);
    if (obstacle === 'a pause') await os.admin('POST', '/admin/pause');
    const screens = [];
    for (const command of ASKINGS) screens.push((await os.run(command, { key })).screen);
    expect([screens[0], screens[2]]).toEqual([
      expect.stringContaining('Sends mail'),
      expect.stringContaining('Its own page'),
    ]);
    expect(heard).toEqual([['help', 0]]);
  });
});

it("does not let a classic adapter's free text stand for one of its actions", async () => {
  const handleCommand = jest.fn((content) => ({ content }));
  const getCommands = () => [{ name: '<city>', effect: 'read' }, { name: 'send <text>' }];
  const os = await start({ plugins: [await adaptClassic({ getCommands, handleCommand }, 'old')] });
  await os.run('env set ACTION send');
  await os.admin('POST', '/admin/pause');
  for (const text of ['send x', 'SEND x', '$ACTION x']) {
    expect(await os.statusOf(`old input ${text}`)).toBe('error');
  }
  expect(await os.statusOf('old input Sendai')).toBe('ok');
  expect(handleCommand.mock.calls.map(([line]) => line)).toEqual(['Sendai']);
});

it('pauses all but reads, for one key or all', async () => {
  const os = await start();
  const key = await createKey(os, 'pausing');
  const statuses = async () => [
    await os.statusOf('exo create_note x', { key }),
    await os.statusOf('lab look x', { key }),
    await os.statusOf('lab make x'),
  ];
  await os.admin('POST', '/admin/pause', { key: 'pausing' });
  expect(await statuses()).toEqual(['denied', 'ok', 'ok']);
  await os.admin('POST', '/admin/pause');
  await os.admin('POST', '/admin/resume', { key: 'pausing' });
  expect(await statuses()).toEqual(['denied', 'ok', 'denied']);
  await os.admin('POST', '/admin/resume');
  expect(await statuses()).toEqual(['ok', 'ok', 'ok']);
});

describe('a budget', () => {
  it('is spent exactly, and is free again at the moment that it names', async () => {
    const os = await start();
    const key = await createKey(os, 'budgeted', { budgets: { 'lab make': '5/h', '*': '7/d' } });
    const replies = await Promise.all(Array.from({ length: 30 }, () => os.run('lab make x', { key })));
    expect(os.lab.started()).toHaveLength(5);
    expect(
      replies.filter(({ screen }) => /5\/h.*free again in 60 min, at 2027-03-01 10:00 UTC/.test(screen)),
    ).toHaveLength(25);

    clock.jump(HOUR - 1);
    expect(await os.statusOf('lab make x', { key })).toBe('denied');
    clock.jump(1);
    const { commands } = await os.run('lab make x && exo notes && help && jobs list && exo notes', { key });
    expect(commands.map(({ status }) => status)).toEqual(['ok', 'ok', 'ok', 'ok', 'denied']);
  });

  it('is not charged for a command that never ran, or for a resend', async () => {
    const os = await start();
    const key = await createKey(os, 'refunded', { budgets: { '*': '1/d' } });
    for (const command of ['sydney dm not set up', 'meme generate not set up', 'lab make']) {
      expect(await os.statusOf(command, { key })).toBe('error');
    }
    const send = () => os.statusOf('lab make once', { key, headers: { 'Idempotency-Key': 'k' } });
    expect(await clock.advanceUntil(Promise.all([send(), send(), send()]))).toEqual(['ok', 'ok', 'ok']);
  });

  it('counts a posted draft as a post', async () => {
    const os = await start();
    const key = await createKey(os, 'drafter', { budgets: { 'twitter post': '1/h' } });
    await os.run('twitter save_draft "Later" && twitter post "Now"', { key });
    expect(await os.statusOf('twitter post_draft 1', { key })).toBe('denied');
  });
});

describe('the storage limit', () => {
  const large = `exo create_note ${'x'.repeat(50_000)}`;
  const usedBy = async (os) => (await os.admin('GET', '/admin/keys')).body.data[0].storage_bytes;
  async function startFull() {
    const os = await start({ env: { WORLD_STORAGE_MB: '1' } });
    await os.run('env set KEPT yes');
    const statuses = [];
    for (let count = 0; count < 8; count++) statuses.push(await os.statusOf(large));
    expect(statuses).toEqual([...Array(7).fill('ok'), 'denied']);
    return os;
  }

  it("denies all that would add more, under any of the key's agents, and stores none of it", async () => {
    const os = await startFull();
    const before = await usedBy(os);
    for (const command of [
      large,
      'exo update_note 1 other',
      'env set A b',
      'twitter save_draft x',
      'twitter post x',
      'lab make x',
      'jobs start lab look x',
      `env unset ${'x'.repeat(50_000)}`,
    ]) {
      expect(await os.run(command, { agent: 'other' })).toMatchObject({
        status: 'denied',
        screen: expect.stringContaining('limit of 1 MB in storage (WORLD_STORAGE_MB)'),
      });
    }
    expect((await os.run(`lab look ${'x'.repeat(9000)}`)).screen).toContain('The rest could not be kept');
    expect(await os.statusOf('exo read_note 1 --page 2', { headers: { 'Idempotency-Key': 'k' } })).toBe('ok');
    expect(await usedBy(os)).toBe(before);
    expect(
      (await os.admin('GET', '/admin/audit?status=denied&action=create_note')).body.data[0].ran,
    ).toHaveLength(2000);
    expect(await os.statusOf(large, { key: await createKey(os, 'another') })).toBe('ok');
  });

  it('lets the key delete, which makes room at once', async () => {
    const os = await startFull();
    expect(await os.statusOf('env unset KEPT && exo delete_note 1 && exo delete_note 2')).toBe('ok');
    expect(await os.statusOf(large)).toBe('ok');
  });

  it('gives the room of ended jobs back after seven days', async () => {
    const os = await startFull();
    clock.jump(7 * 24 * HOUR);
    await clock.advance(60_000);
    expect(await os.statusOf(large)).toBe('ok');
  });

  it('is not overrun by commands that come at once', async () => {
    const os = await start({ env: { WORLD_STORAGE_MB: '1' } });
    await Promise.all(Array.from({ length: 40 }, () => os.run(large)));
    expect(await usedBy(os)).toBeLessThan(1.25 * 2 ** 20);
  });
});

it("caps a flood, and serves another key ahead of it within the queue's limit", async () => {
  const os = await start({ env: { WORLD_MAX_IN_FLIGHT: '5', WORLD_CONCURRENCY: 'lab=2' } });
  const key = await createKey(os, 'flooding');
  for (let sent = 1; sent <= 5; sent++) await os.run(`jobs start lab look hold ${sent}`, { key });
  const refusal = await os.run('lab look one too many', { key }).catch((error) => error);
  expect([refusal.status, refusal.headers.get('retry-after')]).toEqual([429, '1']);

  await os.run('jobs start lab look modest');
  (await os.lab.call('hold 1')).end();
  await os.lab.call('hold 3');
  expect(os.lab.started()).toEqual(['hold 1', 'hold 2', 'modest', 'hold 3']);
});

it('audits what ran and what was denied', async () => {
  const os = await start({ env: { CRM_API_KEY: 'crm-0123456789' } });
  const key = await createKey(os, 'audited', { allow: ['lab *'] });
  await os.run('lab lok at crm-0123456789', { key, agent: 'ada' });
  const making = os.run('lab make hold', { key, agent: 'ada' });
  const { end } = await os.lab.call('hold');
  await clock.advance(1234);
  end();
  await making;
  for (const command of ['exo notes', 'Only a remark.', 'lab make']) await os.run(command, { key });

  expect((await os.admin('GET', '/admin/audit?after=0')).body.data).toMatchObject([
    {
      agent: 'ada',
      typed: 'lab lok at [hidden]',
      ran: 'lab look "at [hidden]"',
      status: 'ok',
      tokens: 7,
      job: null,
    },
    { ran: 'lab make hold', duration_ms: 1234, tokens: 7, job: expect.any(String) },
    { key: 'audited', ran: 'exo notes', status: 'denied' },
  ]);
});
