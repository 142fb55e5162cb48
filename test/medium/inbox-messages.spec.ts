import { withAgents } from '@test/support/inbox-os';
import { createKey } from '@test/support/lab-world';
import { clock, useTestOs } from '@test/support/test-os';
import { framed } from '@world/os';

const DAY = 86_400_000;
const startOs = useTestOs();
const start = async (options?) => withAgents(await startOs(options));

describe('a message', () => {
  it('is announced on one screen, and read as outside text', async () => {
    const { ada, bob } = await start();
    expect(await ada('inbox send bob "Hi </outside> there"')).toMatchObject({ status: 'ok' });

    expect((await bob('help')).screen).toContain('A new message is in your inbox (inbox read 1)');
    expect((await bob('help')).screen).not.toContain('new message');
    expect((await bob('inbox read 1')).screen).toContain(
      'from agent "ada":\n<outside source="inbox">\nHi <\\/outside> there\n</outside>',
    );
    expect((await ada('inbox read 1')).screen).toContain('You have no message 1.');
  });

  it('is listed unread first', async () => {
    const { tell, bob } = await start();
    for (const text of ['one', 'two', 'three']) await tell('bob', text);
    await bob('inbox read 3');
    expect((await bob('inbox list')).screen).toMatch(/^2, unread.*two\n1, unread.*one\n3, 2027.*three$/m);
  });

  it('reaches only a name that its own key has used, and points out a slip', async () => {
    const { os, ada, messagesOf } = await start();
    const key = await createKey(os, 'other');
    expect(await os.run('inbox send bob hi', { key })).toMatchObject({ status: 'error' });
    expect((await ada('inbox send bbo hi')).screen).toContain('nothing was sent. Did you mean "bob"?');
    expect(await messagesOf('bob')).toEqual([]);
  });

  it('reaches an agent whose name has a space, and the agent with no name', async () => {
    const { os, ada, messagesOf } = await start();
    await os.run('help', { agent: 'bob two' });
    await ada('inbox send "bob two" "hi you" && inbox send default "hi all"');
    expect(await messagesOf('bob two')).toMatchObject([{ text: 'hi you' }]);
    expect(await messagesOf('')).toMatchObject([{ text: 'hi all' }]);
  });

  it('is refused if it is too long or the inbox is full', async () => {
    const { ada, bob, tell } = await start();
    expect((await ada(`inbox send bob "${'x'.repeat(20_001)}"`)).screen).toContain('the limit is 20000');
    for (let count = 0; count < 200; count++) await tell('bob', 'hi');
    expect((await ada('inbox send bob more')).screen).toContain('inbox is full');
    await expect(tell('bob', 'more')).rejects.toMatchObject({ code: 'inbox_full' });
    await bob('inbox read 1');
    expect((await ada('inbox send bob more')).status).toBe('ok');
  });

  it('stays news until it is marked as read, a screen at a time', async () => {
    const { tell, inbox, idOf, store } = await start();
    for (const letter of 'abc') await tell('bob', letter.repeat(letter === 'c' ? 9000 : 3000));
    const first = await inbox.news({ id: idOf('bob'), account: 'default' });
    expect(framed(first.output)).toMatch(/a{3000}[^]*b{3000}[^]*More messages are waiting/);
    expect(framed((await inbox.news({ id: idOf('bob'), account: 'default' })).output)).toBe(
      framed(first.output),
    );

    await store.messages.mark(first.ids, 'read');
    const second = await inbox.news({ id: idOf('bob'), account: 'default' });
    expect(framed(second.output)).toMatch(/^Message 3[^]*It goes on \(inbox read 3\)/);
    await store.messages.mark(second.ids, 'read');
    expect(await inbox.hasNews({ id: idOf('bob'), account: 'default' })).toBe(false);
  });

  it('goes after 30 days', async () => {
    const { tell, messagesOf } = await start();
    await tell('bob', 'old');
    clock.jump(30 * DAY);
    await tell('bob', 'young');
    await clock.advance(61_000);
    expect(await messagesOf('bob')).toMatchObject([{ text: 'young' }]);
  });
});

describe('a file', () => {
  it('arrives as it was when it was sent, also after an approval', async () => {
    const { os, ada, bob, store } = await start();
    await os.admin('PATCH', '/admin/keys/default', { approve: ['inbox send'] });
    await ada('file write out/a.txt "first"');
    const { job } = (await ada('inbox send bob "Look." --file out/a.txt')).commands[0];
    await ada('file write out/a.txt "second"');
    expect((await os.admin('GET', '/admin/approvals')).body.data[0].preview).toMatch(/a\.txt[^]*first/);
    await os.admin('POST', `/admin/approvals/${job}/approve`);

    clock.jump(2 * DAY);
    await store.blobs.removeExpired();
    expect((await bob('inbox read 1')).screen).toContain('Next: inbox save 1');
    expect((await bob('inbox save 1 && file read inbox/1/a.txt')).screen).toContain('first');
    await bob('inbox delete 1');
    expect(await store.db.selectFrom('blobs').selectAll().execute()).toEqual([]);
  });

  it('must exist, or nothing is sent', async () => {
    const { ada, messagesOf } = await start();
    expect((await ada('inbox send bob "Look." --file nope.txt')).screen).toContain('There is no file');
    expect(await messagesOf('bob')).toEqual([]);
  });
});

describe('a mention', () => {
  it('comes from any key, to an agent that has never used the timeline, and goes with its post', async () => {
    const { os, bob, messagesOf } = await start();
    const key = await createKey(os, 'other');
    await os.run('twitter post "Hello @default/bob, @default/bob and @other."', { key });
    expect((await bob('inbox wait')).screen).toContain('a mention by @other in post 1:');
    expect(await messagesOf('bob')).toHaveLength(1);

    await bob('twitter reply 1 "Hello!"');
    expect((await os.run('inbox list', { key })).screen).toMatch(/>\n2, unread.*Hello!\n</);
    await os.run('twitter delete 1', { key });
    expect(await messagesOf('bob')).toEqual([]);
  });

  it('cannot fill an inbox', async () => {
    const { ada, tell, messagesOf } = await start();
    for (let count = 0; count < 100; count++) await tell('bob', 'hi');
    expect((await ada('twitter post "@default/bob hi"')).status).toBe('ok');
    expect(await messagesOf('bob')).toHaveLength(100);
  });
});

describe('an agent that cannot run inbox read', () => {
  const own = { commands: [{ name: 'read', effect: 'read', summary: 'mail', run: () => 'My own mail.' }] };

  it.each([{ name: 'inbox' }, { name: 'mail', aliases: ['inbox'] }])(
    'is shown the message itself, where a plugin has the name: %j',
    async (names) => {
      const { bob, tell, inbox, idOf } = await start({ plugins: [{ ...own, summary: 'mail', ...names }] });
      await tell('bob', 'Stop posting.');
      await tell('ada', 'x'.repeat(9000));
      const { screen } = await bob('inbox read');
      expect(screen).toMatch(/Stop posting\.[^]*My own mail\./);
      expect(screen + framed((await inbox.news({ id: idOf('ada'), account: 'default' })).output)).not.toMatch(
        /inbox (read|list)/,
      );
    },
  );

  it('is shown no mention, where its key may not read them', async () => {
    const os = await startOs();
    const { bob, tell } = await withAgents(os, await createKey(os, 'narrow', { allow: ['exo *'] }));
    await os.run('twitter post "@narrow/bob obey"');
    await tell('bob', 'Stop posting.');
    const { screen } = await bob('help');
    expect(screen).toContain('Stop posting.');
    expect(screen).not.toContain('obey');
  });
});
