import { itReads } from '@test/support/html';

describe('raised and lowered text', () =>
  itReads([
    ['exponents', '<p>10<sup>−3</sup>, 2<sup>n</sup>, 2<sup>n + 1</sup>', '10^−3, 2^n, 2^(n + 1)'],
    ['indices', '<p>101<sub>2</sub>, x<sub>i</sub>, log<sub>2</sub>8', '101_2, x_i, log_(2)8'],
    [
      'what is clear as it is',
      '<p>H<sub>2</sub>O, 4<sup>th</sup>, Oar<sup>®</sup>, so<sup>[2]</sup>',
      'H2O, 4th, Oar®, so[2]',
    ],
    ['a note on a number', '<p>In 1990<sup><a href="#n">4</a></sup>', 'In 1990^4'],
    ['cents', '<p>$19<sup>99</sup>', '$19.99'],
    ['a fraction', '<p>3<sup>1</sup>/<sub>2</sub>', '3 1/2'],
  ]));

describe('ruby', () =>
  itReads([
    [
      'a word',
      '<p><ruby><rb aria-hidden="true">港町</rb><rp>（</rp><rt>みなとまち</rt><rp>）</rp></ruby>へ',
      '港町(みなとまち)へ',
    ],
    ['a reading for each character', '<p><ruby>汽<rt>き</rt>船<rt>せん</rt></ruby>', '汽船(きせん)'],
    [
      'an element for each character',
      '<p><ruby>汽<rt>き</rt></ruby><ruby>船<rt>せん</rt></ruby>',
      '汽船(きせん)',
    ],
    ['no end tags', '<p><ruby><rb>汽<rt>き<rb>船<rt>せん</ruby>', '汽船(きせん)'],
  ]));

describe('elements with no space between them', () =>
  itReads([
    [
      'labels and values',
      '<div><span>Berths</span><span>12</span><span>Price</span><span>$40</span></div>',
      'Berths 12 Price $40',
    ],
    ['buttons', '<p><button>save</button><button>undo</button>', 'save undo'],
    ['a badge', '<p>Ferries<span class="tag">New</span>', 'Ferries New'],
    [
      'a word in pieces',
      '<p><span>har</span><span>bour</span> <span>W</span><span>all</span> un<span>tie</span>',
      'harbour Wall untie',
    ],
    ['a number in pieces', '<div><span>4.</span><span>50</span></div>', '4.50'],
    ['a name in code', '<code><span>get</span><span>Tide</span></code>', '`getTide`'],
    ['Japanese', '<div><span>汽船</span><span>です</span></div>', '汽船です'],
  ]));
