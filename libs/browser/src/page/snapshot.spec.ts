import { usePageReader } from '@test/support/page-reader';
import { describeWith } from '@test/support/tools';

function failureOf(work) {
  try {
    return { found: work() };
  } catch ({ message, options }) {
    return { message, ...options };
  }
}
const refsOf = ({ controls }) => controls.map(({ ref }) => ref);

describeWith('chromium')('a snapshot', () => {
  const lab = usePageReader();

  describe('finding a control', () => {
    let snapshot;
    const PAGE = `<input aria-label=Search><button>Search</button><label>Café’s name: * <input></label>
      <button aria-label="Remove the draft">Discard</button><a href=/help>Help</a><a href=/help>Help</a>
      <input type=password aria-label="Confirm password"><input type=file aria-label="Upload a photo"><button>Upload</button>
      <ul><li>Ada <a href=#>Edit</a><li>Bo <a href=#>Edit</a></ul><label><input type=radio>E1</label>`;
    beforeEach(async () => (snapshot = await lab.open(PAGE)));

    it('takes a reference or a label, among the controls that suit the use', () => {
      const cases = [
        ...['e2', '[e2]', '@e2', 'ref=e2', '[e2 button "Search"]', 'search'].map((name) => [
          name,
          'click',
          'e2',
        ]),
        ...['e2.', 'e2 "Search"', 'button e2', 'the "Search" button', 'Search button'].map((name) => [
          name,
          'click',
          'e2',
        ]),
        ['the Search box', 'click', 'e1'],
        ['the "Help" button', 'click', 'e5'],
        ['Search', 'fill', 'e1'],
        ["cafe's  NAME", 'fill', 'e3'],
        ['Discard', 'click', 'e4'],
        ['Remove the draft', 'click', 'e4'],
        ['name', 'fill', 'e3'],
        ['Help', 'click', 'e5'],
        ['Upload', 'upload', 'e8'],
        ['E1', 'click', 'e12'],
      ];
      expect(cases.map(([name, use]) => [name, use, snapshot.find(name, use).ref])).toEqual(cases);
    });

    it.each([
      ['Edit', 'click', { code: 'ambiguous', quoted: '[e10 "Edit"] in: Ada\n[e11 "Edit"] in: Bo' }],
      ['Discrad', 'click', { code: 'no_control', quoted: '[e4 button "Discard"]' }],
      ['Remove', 'click', { code: 'no_control', quoted: '[e4 button "Discard"]' }],
      ['card', 'click', { code: 'no_control' }],
      ['Discard link', 'click', { code: 'no_control' }],
      ['E2', 'click', { code: 'no_control' }],
      ['e2 engine', 'click', { code: 'no_control' }],
      ['e99', 'click', { code: 'no_control' }],
      ['Discard', 'fill', { code: 'wrong_kind', message: expect.stringContaining('takes `browser click`') }],
    ])('refuses %s for %s', (name, use, failure) => {
      expect(failureOf(() => snapshot.find(name, use))).toMatchObject(failure);
    });

    it('moves the rest of an unquoted label over, but never the whole text', () => {
      expect(snapshot.splitLabel('Confirm', 'password a  b', 'fill')).toEqual(['Confirm password', 'a  b']);
      expect(snapshot.splitLabel('Confirm', 'password', 'fill')).toEqual(['Confirm', 'password']);
      expect(snapshot.splitLabel('Search', 'a b', 'fill')).toEqual(['Search', 'a b']);
      expect(snapshot.splitLabel('the', 'Search field a b', 'fill')).toEqual(['the Search field', 'a b']);
      expect(snapshot.splitLabel('[e1', 'textbox "Search"] a b', 'fill')).toEqual(['e1', 'a b']);
    });
  });

  it('finds a list that has no label by the words on it', async () => {
    const snapshot = await lab.open(
      '<p>Project<p>No project<div role=combobox><input hidden>Assignees</div><p>Nobody',
    );
    expect(snapshot.find('Assignees', 'click').mark).toBe('[e1 combobox = "Assignees"]');
  });

  it('takes a reference in capitals, and tells twins apart by their headings', async () => {
    const snapshot = await lab.open('<h2>Day</h2><button>Book</button><h2>Week</h2><button>Book</button>');
    expect(snapshot.find('E2', 'click').ref).toBe('e2');
    expect(failureOf(() => snapshot.find('Book', 'click')).quoted).toBe(
      '[e1 button "Book"] under: Day\n[e2 button "Book"] under: Week',
    );
  });

  describe('references', () => {
    it.each([
      [
        'a card',
        '<div class=card><h2>Join</h2><input aria-label=A><p id=note></p><input aria-label=B><button>Go</button></div>',
      ],
      ['a label', '<label>A <input> <span id=note></span></label><button>Go</button>'],
      ['a layout table', '<table><tr><td>A<td><input><span id=note></span><tr><td>B<td><input></table>'],
      [
        'a basket',
        '<ul><li>Rope <input> <b id=note>5</b> <button>Drop</button><li>Oar <input> <button>Drop</button></ul>',
      ],
      [
        'rows that are only fields',
        '<ul><li><input><button>Drop</button><li><input><button>Drop</button></ul><p id=note>',
      ],
      [
        'a row with a clock',
        '<ul><li>Job <p id=age>now</p> <button>Stop</button><li>Run <p>3 minutes ago</p> <button>Stop</button></ul><input><p id=note>',
      ],
    ])('stay while values and messages change in %s', async (_, html) => {
      const before = await lab.open(html);
      const after =
        await lab.after(`document.querySelector('input').value = 'x'; note.textContent = 'Too short';
        if (window.age) age.textContent = '4 minutes ago'`);
      expect(after.text).toContain('Too short');
      expect(refsOf(after)).toEqual(refsOf(before));
    });

    const RENAME = "x.textContent = 'Cy'";
    it.each([
      ['its row', '<table><tr><td id=x>Ada<td><button>Delete</button></table>', RENAME],
      [
        'its plain card',
        '<div><p id=x>Ada<p>5 <button>Delete</button></div><div><p>Bo<p>5 <button>Delete</button></div>',
        RENAME,
      ],
      ['its dialog', '<dialog open><p id=x>Ada</p><button>Delete</button></dialog>', RENAME],
      [
        'the number of rows like its own',
        '<ul><li><button>Delete</button><input><li id=x><button>Delete</button><input></ul>',
        'x.remove()',
      ],
      [
        'the order of rows that differ only in their values',
        '<ul><li><button>Delete</button><input id=x value=Ada><li><button>Delete</button><input id=y value=Bo></ul>',
        '[x.value, y.value] = [y.value, x.value]',
      ],
      ['its label', '<button id=x>Keep</button>', RENAME],
      ['its target', '<a id=x href=/a>Go</a>', "x.href = '/b'"],
      ['the element', '<button id=x>Go</button>', 'x.replaceWith(x.cloneNode(true))'],
      ['the address', '<button>Go</button>', "history.pushState(0, '', '/b')"],
      [
        'a return from the cache',
        '<button>Go</button>',
        "dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }))",
      ],
    ])('go stale with %s', async (_, html, script) => {
      await lab.open(html);
      const after = await lab.after(script);
      expect(failureOf(() => after.find('e1', 'click')).code).toBe('stale');
    });

    it('never lead to an element of another document', async () => {
      const before = await lab.open('<button>Go</button>');
      expect(refsOf(await lab.open('<button>Go</button>'))).toEqual(['e2']);
      await expect(before.elementOf(before.controls[0])).rejects.toMatchObject({
        options: { code: 'stale' },
      });
    });
  });

  describe('describing an action', () => {
    const FORM = `<title>Pay</title><p id=text>Due today</p><p id=clock>9:59:59</p><p id=timer role=timer>5</p>
      <form id=form method=post action=/pay><label>Sum <input id=sum value=5></label>
      <label>PIN <input id=pin type=password value=8642></label><label><input id=fast type=checkbox>Fast</label>
      <input id=to type=hidden name=to value=Ada><input type=hidden name=csrf value=abc>
      <input type=hidden name=copy value=8642><button id=go>Send</button></form>`;
    const describeSend = (snapshot) => snapshot.describe(snapshot.find('Send', 'click'));

    it('gives the address, the control and the values of its form', async () => {
      const { url } = lab.servers[0];
      expect(describeSend(await lab.open(FORM)).preview.split('\n')).toEqual([
        `Address: ${url}/`,
        'Title: Pay',
        'Control: [e4 button "Send"]',
        `Form: POST ${url}/pay`,
        'Values:',
        '  Sum: "5"',
        '  PIN: (hidden)',
        '  Fast: not checked',
        '  to (not shown): "Ada"',
        '  csrf (not shown): (a token)',
        '  copy (not shown): (hidden)',
      ]);
    });

    it('uses the focused control and the nearest fields when there is no control or form', async () => {
      await lab.open(
        '<input aria-label=Far><div><input aria-label=Near value=1><p><button id=go>Send</button></div>',
      );
      const { preview } = (await lab.after('go.focus()')).describe();
      expect(preview).toMatch(/Control: \[e3 button "Send"]\nValues:\n {2}Near: "1"$/);
    });

    it('has a state that changes with all but running clocks', async () => {
      let { state } = describeSend(await lab.open(FORM));
      const changes = async (script) => state !== (state = describeSend(await lab.after(script)).state);
      expect(await changes("clock.textContent = '10:00:00'; timer.textContent = '4'")).toBe(false);
      for (const script of [
        "sum.value = '6'",
        "pin.value = '9753'",
        'fast.checked = true',
        "to.value = 'Bo'",
        "form.action = '/other'",
        "text.textContent = 'Due later'",
        'go.replaceWith(go.cloneNode(true))',
        "location.hash = 'a'",
        "to.value = 'x'.repeat(20_000)",
        "to.value += 'y'",
      ]) {
        expect([script, await changes(script)]).toEqual([script, true]);
      }
    });
  });
});
