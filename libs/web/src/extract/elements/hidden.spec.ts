import { itReads, readHtml } from '@test/support/html';

const letter = '<p>The slipway will be shut for the whole of March while the winch is mended.</p>'.repeat(3);

it.each([
  ['behind a dialog', `<div aria-hidden="true">${letter}</div><div>Club</div>`],
  ['until scripts run', `<p>Loading</p><div style="display:none">${letter}</div>`],
  [
    'with its heading',
    `<p>Club</p><div style="visibility:hidden"><h1>March</h1><p>The slipway is shut.</div>`,
  ],
  [
    'in each paragraph',
    `<h1>March</h1>${letter.replaceAll('<p>', '<p aria-hidden="true">')}<div>Join us</div>`,
  ],
  [
    'behind a dialog that is longer',
    `<div aria-hidden="true">${letter.replace(/<\/p><p>/g, ' ')}</div><div role="dialog">${'We use cookies. '.repeat(40)}</div>`,
  ],
  ['on its body', `<html><body hidden>${letter}</body></html>`],
])('keeps a page that is hidden %s', async (_kind, html) => {
  expect((await readHtml(html)).text).toContain('The slipway');
});

describe('what a click shows', () =>
  itReads([
    [
      'a panel with its button',
      '<button aria-expanded="false" aria-controls="p">Dogs</button><hr><div id="p" hidden>On a lead</div>',
      'Dogs\n\n---\n\nOn a lead',
    ],
    ['an accordion', '<div class="accordion-body" aria-hidden="true">On a lead</div>', 'On a lead'],
    ['an answer', '<h3>Dogs?</h3><div style="display:none">On a lead</div>', '### Dogs?\n\nOn a lead'],
    ['details', '<details><summary>Dogs</summary>On a lead</details>', 'Dogs\n\nOn a lead'],
  ]));

describe('what only screen readers skip', () =>
  itReads([
    ['words in a sentence', '<p>It costs <span aria-hidden="true">£5</span> a day', 'It costs £5 a day'],
    [
      'a heading of moving letters',
      '<h2 aria-label="Go"><span aria-hidden="true">G</span><span aria-hidden="true">o</span></h2>',
      '## Go',
    ],
    [
      'a price once',
      '<p>From <span class="sr-only">£5.50</span><span aria-hidden="true">£550</span> a day',
      'From £5.50 a day',
    ],
  ]));

it.each([
  ['a long note', `<h1>Fares</h1><div hidden>${letter}</div>`],
  ['a long paragraph', `<p>Fares</p><p style="display:none">${'The slipway is shut. '.repeat(30)}</p>`],
  ['a closed dialog', `<p>Fares</p><div class="modal" aria-hidden="true">${letter}</div>`],
  [
    'a folded menu',
    '<button aria-expanded="false">Fares</button><ul hidden><li><a href="/s">The slipway</a></ul>',
  ],
  ['a note at the end of a line', '<p>Fares <span aria-hidden="true">The slipway</span></p>'],
  ['a formula', '<p>Fares <math style="display:none"><mtext>The slipway</mtext></math>'],
  ['a long fallback', `<h1>Fares</h1><noscript hidden>${letter.repeat(3)}</noscript>`],
  [
    'a note deep down',
    `${'<div style="color:red">'.repeat(150)}<div hidden><p>The slipway</p></div><p>Fares`,
  ],
  ['a note in an answer', '<div class="faq-answer" hidden><p>Fares<span hidden>The slipway</span></div>'],
])('leaves out %s', async (_kind, html) => {
  expect((await readHtml(html)).text).toMatch(/^(# )?Fares$/);
});
