import { answer, answerAfter, useTabs } from '@test/support/tab';
import { describeWith } from '@test/support/tools';

const OUT = '<p id=out></p>';
const ATTACHMENT = { 'content-disposition': 'attachment; filename="tide table.csv"' };

describeWith('chromium')('a tab, with dialogs, popups and downloads', () => {
  const open = useTabs();

  it('dismisses an alert, and lets the agent answer a confirm and a prompt', async () => {
    const { tab, click, fill, press } = await open(`<button onclick="alert('Saved')">Save</button>
      <button onclick="out.textContent = 'Deleted ' + confirm('Really?')">Delete</button>
      <button onclick="out.textContent = 'Named ' + prompt('New name?', 'old')">Rename</button>${OUT}`);
    expect((await click('Save')).events).toEqual(['An alert was dismissed: "Saved"']);
    expect((await click('Delete')).text).toMatch(/Really\?\s+\[e\d+ button "OK"\]/);
    expect((await tab.look()).text).toContain('Really?');
    expect((await tab.review({ kind: 'click', control: 'OK' })).preview).toMatch(/127\.0\.0\.1.*Really/s);
    expect(await tab.storageState()).toEqual({ cookies: [], origins: [] });
    await expect(click('Save')).rejects.toThrow('A dialog is open');
    await expect(tab.screenshot()).rejects.toThrow('A dialog is open');
    expect((await click('OK')).text).toContain('Deleted true');
    await click('Delete');
    expect((await press('esc')).text).toContain('Deleted false');
    await click('Rename');
    await fill('Answer', 'newer');
    await fill('name', 'new');
    expect((await click('the "OK" button')).text).toContain('Named new');
  });

  it('keeps the references of a page while a new tab is over it', async () => {
    const { tab, first, click } = await open('<a href=/next target=_blank>Open</a>', { '/next': 'Next' });
    expect((await click('e1')).text).toBe('Next');
    expect((await tab.back()).text).toBe(first.text);
  });

  it('gets away from dialogs without end', async () => {
    const { goto, click } = await open(
      `<button onclick="for (;;) alert('Again')">Alerts</button> <button onclick="for (;;) confirm('Stay?')">Confirms</button>
      <script>onbeforeunload = (event) => event.preventDefault()</script>`,
      { '/away': 'Away' },
    );
    expect((await click('Alerts')).events).toContainEqual(expect.stringContaining('without end'));
    expect((await click('Confirms')).text).toContain('Stay?');
    expect((await goto('/away')).text).toBe('Away');
  });

  it('goes on after an alert that opens while the next page arrives', async () => {
    const leave = "location = '/next'; for (const at = Date.now(); Date.now() < at + 300; ); alert('Thanks')";
    const { click } = await open(`<button onclick="${leave}">Send</button>`, { '/next': 'Next' });
    expect((await click('Send')).text).toBe('Next');
  });

  it('still takes clicks after a page has asked for another program', async () => {
    const { goto, click } = await open(
      `<a href=tel:123>Call</a> <button onclick="location = 'app:1'">Script</button> <iframe id=frame></iframe>
      <button onclick="frame.src = 'app:2'">Frame</button> <button onclick="out.textContent = 'Heard'">Try</button>${OUT}`,
      { '/away': answer(302, { location: 'app:3' }) },
    );
    expect((await click('Call')).events).toEqual([expect.stringContaining('tel:123')]);
    expect((await click('Script')).events).toEqual([expect.stringContaining('app:1')]);
    expect((await click('Try')).text).toContain('Heard');
    await click('Frame');
    await expect(click('Try')).rejects.toThrow('another program');
    await goto('/');
    await expect(goto('/away')).rejects.toThrow('not http or https');
    await goto('/');
    expect((await click('Try')).text).toContain('Heard');
  });

  it('follows a new tab, and returns when it closes', async () => {
    const { tab, first, click } = await open(
      `<a href=/slow target=_blank>Help</a> <button onclick="window.open('/sign-in')">Sign in</button>${OUT}
      <script>window.open('/advert')</script>`,
      {
        '/slow': answerAfter(500, 'The help'),
        '/sign-in': `<button onclick="localStorage.user = 'ada'; opener.out.textContent = 'Signed in'; window.close()">Allow</button>`,
      },
    );
    expect(first.text).toContain('Help');
    expect((await click('Help')).text).toBe('The help');
    expect((await tab.back()).text).toContain('Sign in');
    await click('Sign in');
    expect(await click('Allow')).toMatchObject({
      text: expect.stringContaining('Signed in'),
      events: [expect.stringContaining('closed itself')],
    });
    expect((await tab.storageState()).origins[0].localStorage).toEqual([{ name: 'user', value: 'ada' }]);
  });

  it('waits for an empty popup to be given an address, and closes it if that is a download', async () => {
    const later = (path) => `const popup = window.open(); setTimeout(() => popup.location = '${path}', 300)`;
    const { tab, click } = await open(
      `<button onclick="${later('/file')}">Export</button> <button onclick="${later('/pay')}">Pay</button>`,
      { '/file': answer(200, ATTACHMENT, 'high'), '/pay': 'The bank' },
    );
    await click('Export');
    expect(tab.waitingDownloads).toEqual(['tide_table.csv']);
    expect((await click('Pay')).text).toBe('The bank');
  });

  it('downloads files, PDFs and blobs, from a popup too', async () => {
    const { goto, click, downloads } = await open(
      `<a href=/file>File</a> <a href=/a.pdf target=_blank>Report</a> <a download=.made href="data:,data">Data</a>
      <a download=b.txt id=blob>Blob</a><script>blob.href = URL.createObjectURL(new Blob(['blob']))</script>`,
      {
        '/file': answer(200, ATTACHMENT, 'high'),
        '/a.pdf': answer(200, { 'content-type': 'application/pdf' }, '%PDF-'),
      },
    );
    for (const link of ['File', 'Report', 'Data', 'Blob']) expect((await click(link)).text).toContain('File');
    await goto('/a.pdf');
    expect(await downloads()).toEqual([
      ['tide_table.csv', 'high'],
      ['a.pdf', '%PDF-'],
      [expect.stringMatching(/^made/), 'data'],
      ['b.txt', 'blob'],
      ['a.pdf', '%PDF-'],
    ]);
  });

  it('cancels a download that grows too large, and tells of one that breaks', async () => {
    const { click, downloads } = await open('<a href=/endless>Endless</a> <a href=/cut>Cut</a>', {
      '/endless': (_, response) => response.writeHead(200, ATTACHMENT).write(Buffer.alloc(2 * 2 ** 20)),
      '/cut': (_, response) =>
        response
          .writeHead(200, { ...ATTACHMENT, 'content-length': 9999 })
          .write('x'.repeat(2000), () => response.socket.end()),
    });
    expect((await click('Endless')).events).toEqual([expect.stringContaining('larger than 1 MB')]);
    expect((await click('Cut')).events).toEqual([expect.stringContaining('failed')]);
    expect(await downloads()).toEqual([]);
  });
});
