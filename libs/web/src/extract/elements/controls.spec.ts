import { itReads, readHtml } from '@test/support/html';

itReads([
  [
    'a task list',
    '<ul><li><input type="checkbox" checked> Scrub<li><input type="checkbox"><p>Oil</p></ul>',
    '- [x] Scrub\n- [ ] Oil',
  ],
  [
    'radio buttons',
    '<p><label><input type="radio">Day</label><label><input type="RADIO" checked>Week</label>',
    '[ ] Day [x] Week',
  ],
  ['a drawn checkbox', '<div role="checkbox" aria-checked="true">Insured</div>', '[x] Insured'],
  ...[
    [
      'Notion',
      '<li><div class="checkbox checkbox-on"></div> Scrub<li><div class="checkbox checkbox-off"></div> Oil',
    ],
    ['Confluence', '<li class="checked" data-inline-task-id="1">Scrub<li data-inline-task-id="2">Oil'],
    ['Quill', '<li data-list="checked">Scrub<li data-list="unchecked">Oil'],
    [
      'Tiptap',
      '<li data-checked="true"><input type="checkbox" checked><p>Scrub</p><li data-checked="false"><input type="checkbox"><p>Oil</p>',
    ],
  ].map(([editor, items]): [string, string, string] => [
    `the tasks of ${editor}`,
    `<ul>${items}</ul>`,
    '- [x] Scrub\n- [ ] Oil',
  ]),
  ['nothing of a switch for a menu', '<p><input type="checkbox" id="nav-toggle">Tides', 'Tides'],
  ['choices', '<p>Size<select><option value="">Pick<option>S<option selected>M</select>', 'Size (S / [x] M)'],
  ['nothing of a sort order', '<p>Oars<select name="sort_by"><option>New<option>Old</select>', 'Oars'],
  [
    'a value to copy',
    '<p>Run<input readonly value="npm i oar"><input value="Search"><input type="password" readonly value="p">',
    'Run npm i oar',
  ],
  ['text to copy', '<textarea readonly>a\nb</textarea><textarea>Your comment</textarea>', '```\na\nb\n```'],
]);

it('says how many choices of a long list are left out', async () => {
  const options = Array.from({ length: 50 }, (_, index) => `<option>Berth ${index + 1}`).join('');
  expect((await readHtml(`<p><select>${options}</select>`)).text).toMatch(/ Berth 30 \/ 20 more\)$/);
});
