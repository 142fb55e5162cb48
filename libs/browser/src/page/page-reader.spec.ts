import { usePageReader } from '@test/support/page-reader';
import { describeWith } from '@test/support/tools';
import { paginate } from '@world/web';

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join('');

describeWith('chromium')('reading a page', () => {
  const lab = usePageReader();

  it('works under a strict content security policy', async () => {
    const headers = {
      'content-security-policy': "default-src 'none'; require-trusted-types-for 'script'; sandbox",
    };
    expect((await lab.open('<button>Go</button>', { headers })).text).toBe('[e1 button "Go"]');
  });

  it('puts a long menu after the content', async () => {
    const menu = times(200, (n) => `<li><a href=/${n}>Page ${n}</a>`);
    const { text, controls } = await lab.open(
      `<input placeholder=Find><ul>${menu}</ul><h1>News</h1>Calm seas`,
    );
    expect(text).toMatch(
      /^\[e1 textbox "Find"]\n\(Menus are at the end.\)\n# News\nCalm seas\n# Menus\n\[e2 "Page 0"] /,
    );
    expect(controls).toHaveLength(201);
  });

  it('breaks a long line so that no page ends inside a mark', async () => {
    const { text } = await lab.open(times(300, (n) => `<a href=/${n}>Pier no. ${n}</a> and `));
    const pages = paginate(text, 3300);
    expect(pages.length).toBeGreaterThan(2);
    expect(pages.filter((page) => page.lastIndexOf('[') > page.lastIndexOf(']'))).toEqual([]);
  });

  it('tells where the fragment of the address leads', async () => {
    await lab.open('<p>Before<h2 id=here>Here</h2>');
    const { text, anchor } = await lab.after("location.hash = 'here'");
    expect(text.slice(anchor)).toBe('## Here');
  });

  it("shows the browser's complaint only once the browser has", async () => {
    const { text } = await lab.open('<form><input aria-label=Name required></form>');
    expect(text).not.toContain('invalid');
    expect((await lab.after('document.forms[0].requestSubmit()')).text).toMatch(
      /required invalid "Please fill/,
    );
  });

  it('reads nested frames of any origin in place, past one that never loads', async () => {
    const inner = lab.serve('/inner', '<input aria-label=Card autofocus>');
    const outer = lab.serve('/outer', `Pay <iframe src=${inner}></iframe>`, { server: 1 });
    await lab.open(`One<iframe src=${outer}></iframe><p id=slot></p>Two<iframe hidden srcdoc=No></iframe>`);
    const snapshot = await lab.after("slot.innerHTML = '<iframe src=/never title=Ad></iframe>'");
    expect(snapshot.text).toBe(
      'One\nPay\n[e1 textbox "Card"]\n(A frame has not loaded, or cannot be read: Ad.)\nTwo',
    );
    await (await snapshot.elementOf(snapshot.find('Card', 'fill'))).fill('42');
    expect((await lab.read()).focused.mark).toBe('[e1 textbox "Card" = "42"]');
  });

  it.each([
    ['1,000,000 characters', "document.body.append('word '.repeat(250_000))"],
    [
      '600 deep',
      "let at = document.body; for (let n = 0; n < 700; n++) at = at.appendChild(document.createElement('div'))",
    ],
  ])('says when it stops at %s', async (limit, script) => {
    await lab.open('<p>Start');
    const [note, first] = (await lab.after(script)).text.split('\n');
    expect([note, first]).toEqual([
      expect.stringMatching(`left out, because it .* more than ${limit}`),
      'Start',
    ]);
  });

  it('refuses an answer that the page has forged', async () => {
    await lab.open('<button>Go</button>');
    const forged = lab.after("Array.prototype.filter = () => [['x] [e7 button']]");
    await expect(forged).rejects.toMatchObject({ name: 'BrowserError', options: { code: 'unreadable' } });
  });

  describe('passwords', () => {
    it.each([
      ['a password field', '<input id=p type=password value="tide  pool">', ''],
      ['one that is shown', '<input id=p type=password value="tide  pool">', "p.type = 'text'"],
      [
        'one shown before the first read',
        '<input id=p type=password value="tide  pool"><script>p.type = "text"</script>',
        '',
      ],
      [
        'one that is replaced',
        '<input id=p type=password>',
        `p.outerHTML = '<input id=p value="tide  pool">'`,
      ],
      ['one known by autocomplete', '<input id=p autocomplete=new-password value="tide  pool">', ''],
      ['one drawn as dots', '<input id=p style=-webkit-text-security:disc value="tide  pool">', ''],
      [
        'an editor drawn as dots',
        '<div id=p contenteditable style=-webkit-text-security:disc>tide  pool</div>',
        '',
      ],
    ])('never shows the value of %s', async (_, field, script) => {
      await lab.open(`<form>${field}<p>Echo <b>tide</b>  pool<p><button>As tide  pool</button></form>`);
      const snapshot = await lab.after(script);
      expect(snapshot.text).toMatch(/^\[e\d password "p" filled]\nEcho \*\*\*\n\[e\d button "As \*\*\*"]$/);
      expect(snapshot.describe(snapshot.find('As tide pool', 'click')).preview).toContain('p: (hidden)');
    });

    it('does not tell the length of one that is too short', async () => {
      await lab.open('<form><input type=password minlength=9></form>');
      await lab.page.locator('input').pressSequentially('xyz');
      const { text } = await lab.after('document.forms[0].requestSubmit()');
      expect(text).toBe('[e1 password filled invalid "Too short."]');
    });

    it('hides a secret before it cuts or escapes', async () => {
      lab.secrets.add('se"cret-word');
      const { text } = await lab.open(`<textarea>${'x'.repeat(1992)}se"cret-word</textarea>`);
      expect(text).toMatch(/x\*\*\*"]$/);
    });
  });
});
