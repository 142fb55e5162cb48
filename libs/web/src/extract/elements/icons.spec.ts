import { itReads } from '@test/support/html';

const table = (...cells) =>
  `<table><tr><th>A<th>B<tr>${cells.map((cell) => `<td>${cell}</td>`).join('')}</table>`;
const row = (cells) => `| A | B |\n| --- | --- |\n| ${cells} |`;
const font = (name) => `<i class="fa fa-${name} fa-2x" aria-hidden="true"></i>`;

describe('in cells', () =>
  itReads([
    [
      'labels',
      table('<svg aria-label="Included"></svg>', '<svg><title>Extra</title></svg>'),
      row('Included | Extra'),
    ],
    [
      'titles',
      table('<span title="Daily"><svg></svg></span>', '<span role="img" aria-label="Never"></span>'),
      row('Daily | Never'),
    ],
    ['an icon font', table(font('check-circle'), font('times')), row('✓ | ✗')],
    [
      'ligatures',
      table('<i class="material-icons">done</i>', '<i class="material-icons">close</i>'),
      row('✓ | ✗'),
    ],
    [
      'symbols',
      table('<svg><use href="s.svg#icon-tick"/></svg>', '<svg class="lucide lucide-minus"></svg>'),
      row('✓ | ✗'),
    ],
    ['images', table('<img src="/i/tick.png">', '<img src="a7.png" alt="No">'), row('✓ | No')],
    [
      "a site's own names",
      table('<span class="plan--included"></span>', '<span class="plan--not-included"></span>'),
      row('✓ | ✗'),
    ],
    [
      'text for screen readers, once',
      table(
        '<svg aria-label="Yes"></svg><span class="sr-only">Yes</span>',
        '<span aria-hidden="true">—</span>',
      ),
      row('Yes | —'),
    ],
    [
      'the cell itself',
      '<table><tr><th>A<th>B<tr><td class="yes"><td title="Soon"></table>',
      row('✓ | Soon'),
    ],
    [
      'labels on wrappers and buttons',
      table(
        '<div title="Daily"><span><svg></svg></span></div>',
        '<button aria-label="No"><svg></svg></button>',
      ),
      row('Daily | No'),
    ],
    [
      'characters of an icon font',
      table('<i>&#xf00c;</i>', '<i title="Never">&#xe5cd;</i>'),
      row('✓ | Never'),
    ],
    ['other icons of a set', table(font('lock'), font('infinity')), row('[lock icon] | [infinity icon]')],
    [
      'pictures with no name',
      table('<svg class="text-green-500"></svg>', '<svg></svg>'),
      row('[green icon] | [icon]'),
    ],
  ]));

describe('elsewhere', () =>
  itReads([
    ['a list', `<ul><li>${font('check')}Water<li>${font('xmark')}Power</ul>`, '- ✓ Water\n- ✗ Power'],
    [
      'lines in contrast',
      `<div><p>${font('check')}Water</p><p>${font('times')}Power</p></div>`,
      '✓ Water\n\n✗ Power',
    ],
    [
      'a rating',
      '<div role="img" aria-label="4 out of 5 stars"><svg></svg><svg></svg></div>',
      '4 out of 5 stars',
    ],
    ['a rating with no role', `<div title="Rated 4 out of 5">${font('star')}</div>`, 'Rated 4 out of 5'],
    ['a sentence', '<p>Press <svg aria-label="Settings"></svg> twice', 'Press Settings twice'],
    [
      'a link that is only an icon',
      '<a href="/2"><svg><title>Next</title></svg></a>',
      '[Next](https://a.example/2)',
    ],
    [
      'nothing of decoration',
      `<p>${font('anchor')}<svg aria-label="Arrow icon"></svg><i class="material-icons">sailing</i> Moor<button>${font('times')}</button>
      <ul><li>Here<div class="clear no-wrap"></div></ul>`,
      'Moor\n\n- Here',
    ],
  ]));
