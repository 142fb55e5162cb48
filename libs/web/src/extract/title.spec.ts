import { itReads } from '@test/support/html';

const page = (title, content) => `<title>${title}</title>${content}<p>Text`;

itReads([
  [
    'a title that adds the site',
    page('Winter fares | Quay News', '<h1>Winter fares</h1>'),
    '# Winter fares\n\nText',
  ],
  [
    'a title that starts with the site',
    page('Quay: Winter fares', '<h1>Winter fares</h1>'),
    '# Winter fares\n\nText',
  ],
  [
    'a headline with a dash',
    page('Fares - a guide - Quay', '<h1>Fares – a guide</h1>'),
    '# Fares – a guide\n\nText',
  ],
  ['a heading after a date', page('Fares | Quay', '<p>1 May</p><h2>Fares</h2>'), '# Fares\n\n1 May\n\nText'],
  [
    'a heading that differs',
    page('Fares | Quay', '<h1>What it costs</h1>'),
    '# Fares | Quay\n\n# What it costs\n\nText',
  ],
  [
    'a title that says more',
    page('Fares: what each of the nine ferries costs', '<h1>Fares</h1>'),
    '# Fares: what each of the nine ferries costs\n\n# Fares\n\nText',
  ],
  [
    'a heading that is the site',
    page('Quay News | Fares', '<meta property="og:site_name" content="Quay News"><h1>Quay News</h1>'),
    '# Quay News | Fares\n\n# Quay News\n\nText',
  ],
  ['a title that names a section', page('Fares - Help - Quay', '<h1>Fares</h1>'), '# Fares\n\nText'],
  [
    'a heading that only names the site',
    page('Winter fares | Quay', '<h1>Thousands sail with Quay</h1>'),
    '# Winter fares | Quay\n\n# Thousands sail with Quay\n\nText',
  ],
  ['a subtitle', page('Fares: winter', '<h1>Fares</h1>'), '# Fares: winter\n\n# Fares\n\nText'],
  [
    'a site that is known',
    page('Fares | Quay', '<meta property="og:site_name" content="Quay">'),
    '# Fares\n\nText',
  ],
  ['no heading', page('Fares | Quay', ''), '# Fares | Quay\n\nText'],
]);
