import { failureOf, useTabs } from '@test/support/tab';
import { describeWith } from '@test/support/tools';

const OUT = '<p id=out></p>';

describeWith('chromium')('a tab, in forms', () => {
  const open = useTabs();

  it('signs in, hides the password, and stays signed in in another tab', async () => {
    const routes = {
      '/in': (request, response) =>
        response
          .writeHead(200, { 'content-type': 'text/html', 'set-cookie': 'id=7' })
          .end(
            `<title>${request.query.p}</title>Welcome, ${request.query.p}<script>localStorage.token = 'abc'</script>`,
          ),
      '/me': '<script>document.write(document.cookie, " ", localStorage.token)</script>',
      '/out': '<script>localStorage.clear(); location = "/me"</script>',
    };
    const form =
      '<form action=/in><label>User <input name=u></label><label>Password <input name=p type=password></label><button>Sign in</button></form>';
    const { tab, fill, click, requestsTo } = await open(form, routes);
    expect((await fill('User', 'demo')).isSecret).toBe(false);
    expect(
      JSON.stringify(await tab.review({ kind: 'fill', control: 'Password', text: 'neap & flow' })),
    ).not.toContain('neap');
    expect((await fill('Password', 'neap & flow')).isSecret).toBe(true);
    const view = await click('Sign in');
    expect(requestsTo('/in').map(({ query }) => query)).toEqual([{ u: 'demo', p: 'neap & flow' }]);
    expect(view.text).toContain('Welcome, [hidden]');
    expect(JSON.stringify([view, tab.url])).not.toContain('neap');

    const elsewhere = { origin: 'https://elsewhere.example', localStorage: [{ name: 'a', value: 'b' }] };
    const { cookies, origins } = await tab.storageState();
    const next = await open('Home', routes, { storageState: { cookies, origins: [...origins, elsewhere] } });
    expect((await next.goto('/me')).text).toContain('id=7 abc');
    await next.goto('/out');
    expect((await next.tab.storageState()).origins).toEqual([elsewhere]);
  });

  it('fills each kind of field, and never submits', async () => {
    const { fill, requestsTo } = await open(`<form action=/sent>
      <input aria-label=Town value=old onkeyup="out.textContent = 'Towns for ' + value + '.'">
      <textarea aria-label=Note></textarea> <input aria-label=Day type=date> <input aria-label=Count type=number>
      <input aria-label=Level type=range max=10> <input aria-label=Short maxlength=3> <input aria-label=Fixed readonly>
      <div contenteditable aria-label=Letter>old</div> <button>Send</button></form>${OUT}`);
    expect((await fill('Town', 'Bergen')).text).toContain('Towns for Bergen.');
    expect((await fill('Town', 'Tromsø')).text).toContain('Towns for Tromsø.');
    expect((await fill('Town', '')).text).toContain('Towns for .');
    for (const [field, text] of Object.entries({
      Note: 'a\nb',
      Day: '2027-03-31',
      Count: '-1.5',
      Level: '7',
      Letter: 'Dear Ada',
    })) {
      expect([field, (await fill(field, text)).events]).toEqual([field, []]);
    }
    expect((await fill('Short', 'abcdef')).events).toEqual([expect.stringContaining('It holds "abc"')]);
    await expect(fill('Town', 'a\n')).rejects.toThrow('one line');
    await expect(fill('Day', '31/3/2027')).rejects.toThrow('such as 2027-03-31');
    await expect(fill('Level', '11')).rejects.toThrow('takes a number');
    await expect(fill('Fixed', 'x')).rejects.toThrow('read-only');
    await expect(fill('Send', ' ')).rejects.toThrow();
    expect(requestsTo('/sent')).toEqual([]);
  });

  it('spreads a code over its boxes, and presses no button that takes the focus', async () => {
    const { fill, requestsTo } =
      await open(`<form action=/sent oninput="event.target.nextElementSibling.focus(); out.textContent = 'Code ' + a.value + b.value">
      <input aria-label=First id=a maxlength=1><input aria-label=Second id=b maxlength=1><input aria-label=Last><button>Send</button></form>${OUT}`);
    expect((await fill('First', '42')).text).toContain('Code 42');
    await fill('Last', 'a ');
    expect(requestsTo('/sent')).toEqual([]);
  });

  it('selects loosely, but never by a guess', async () => {
    const { select } =
      await open(`<div onchange="out.textContent = 'Now ' + [...event.target.selectedOptions].map((option) => option.value)">
      <select aria-label=Port><option>None<option value=ma>Málaga<option value=pn>Port North<option value=ps>Port South<option disabled>Shut</select>
      <select aria-label=Days multiple><option>Mon<option>Tue<option>Wed</select></div>${OUT}`);
    expect((await select('Port', 'malaga')).text).toContain('Now ma');
    expect((await select('Port', 'ps')).text).toContain('Now ps');
    expect((await select('Port', 'north')).text).toContain('Now pn');
    expect((await select('Days', 'mon, Wed')).text).toContain('Now Mon,Wed');
    await expect(select('Port', 'port')).rejects.toThrow('Several');
    await expect(select('Port', 'Shut')).rejects.toThrow('disabled');
    expect((await failureOf(select('Port', 'Oslo'))).quoted).toContain('"Port North"');
  });

  it('clicks the control itself, or says what covers it', async () => {
    const { click, requestsTo } = await open(`<style>@keyframes pulse { to { scale: 1.2 } }</style>
      <label><input type=checkbox style="position:absolute;opacity:0;z-index:-1" onchange="out.textContent = 'Agreed ' + checked">Yes <a href=/terms>to all of the terms and conditions</a></label>
      <button style="animation: pulse 1s infinite" onclick="out.textContent = 'Bought'">Buy</button> <button disabled>Off</button>
      <div style="position:relative"><button onclick="fetch('/under')">Under</button><div style="position:absolute;inset:0">We use cookies</div></div>${OUT}`);
    expect((await click('e1')).text).toContain('Agreed true');
    expect((await click('e1')).text).toContain('Agreed false');
    expect((await click('Buy')).text).toContain('Bought');
    await expect(click('Off')).rejects.toThrow('disabled');
    const covered = await failureOf(click('Under'));
    expect(covered.quoted).toContain('Covered by: We use cookies');
    expect(covered.uncertain).toBeFalsy();
    expect([...requestsTo('/under'), ...requestsTo('/terms')]).toEqual([]);
  });

  it('does not call it a click when a cover took it at the last moment', async () => {
    const { click, requestsTo } = await open(`<script>let moves = 0</script>
      <button onmousemove="cover.hidden = ++moves < 2" onclick="fetch('/buy')">Buy</button>
      <div id=cover hidden style="position:fixed;inset:0">Offer</div>`);
    expect((await failureOf(click('Buy'))).message).toMatch(/did not reach|covers the control/);
    expect(requestsTo('/buy')).toEqual([]);
  });

  it('clicks in a closed shadow root, and names the control without its old state', async () => {
    const { click } = await open(
      `<div id=host></div><script>host.attachShadow({ mode: 'closed' }).innerHTML = '<label><input type=checkbox checked>Stay</label>'</script>`,
    );
    expect(await click('Stay')).toMatchObject({
      done: 'Clicked [e1 checkbox "Stay"].',
      text: '[e1 checkbox "Stay"]',
    });
  });

  it('acts on a review only while it holds', async () => {
    const { tab, fill, requestsTo } = await open(
      '<form action=/pay method=post><input aria-label=Sum name=sum value=5><button>Pay</button></form>',
    );
    const pay = { kind: 'click', control: 'Pay' } as const;
    const { state } = await tab.review(pay);
    await fill('Sum', '500');
    expect((await failureOf(tab.act(pay, undefined, state))).code).toBe('changed');
    await tab.act(pay, undefined, (await tab.review(pay)).state);
    expect(requestsTo('/pay').map(({ body }) => String(body))).toEqual(['sum=500']);
  });

  it('uploads to an input, and through a control that asks for a file', async () => {
    const show =
      'onchange="files[0].text().then((text) => out.textContent = [files[0].name, files[0].type, text.slice(-3)])"';
    const { tab, click } =
      await open(`<input type=file aria-label=Scan ${show}><input type=file id=picker hidden ${show}>
      <button onclick="picker.click()">Attach</button>${OUT}`);
    const upload = (control, name, text) =>
      ({ kind: 'upload', control, file: { name, bytes: Buffer.from(text) } }) as const;
    expect((await tab.act(upload('Scan', 'a.csv', 'one'))).text).toContain('a.csv,text/csv,one');
    const attached = await tab.act(upload('Attach', 'b.png', 'two'));
    expect([attached.text, attached.events]).toEqual([expect.stringContaining('b.png,image/png,two'), []]);
    expect((await click('Attach')).events).toEqual([expect.stringContaining('browser upload')]);

    const long = `${'x'.repeat(2 ** 20)}end`;
    expect((await tab.act(upload('Scan', 'c.txt', long))).text).toContain('c.txt,text/plain,end');

    const { preview, state } = await tab.review(upload('Scan', 'a.csv', 'one'));
    expect(preview).toMatch(/a\.csv, 3 bytes, SHA-256 7692c3ad/);
    expect((await failureOf(tab.act(upload('Scan', 'a.csv', 'won'), undefined, state))).code).toBe('changed');
  });

  it('reaches what loads on scrolling, in a pane too', async () => {
    const { press } =
      await open(`<div style="height:200px;overflow:auto" onscroll="if (scrollTop > 2000) out.textContent = 'More rows'">
      <div style="height:3000px">Rows</div></div>${OUT}`);
    expect((await press('end')).text).toContain('More rows');
  });

  it('takes the same picture whatever a revealed password is', async () => {
    const { tab, fill, click } =
      await open(`<input type=password aria-label=Password id=field><button onclick="field.type = 'text'">Show</button>
      <div style="height:20000px"></div>`);
    const pictures = [];
    for (const password of ['first one', 'other two']) {
      await fill('Password', password);
      await click('Show');
      pictures.push(await tab.screenshot());
    }
    expect(pictures[0].equals(pictures[1])).toBe(true);
    expect([pictures[0].readUInt32BE(16), pictures[0].readUInt32BE(20)]).toEqual([1280, 10_000]);
  });
});
