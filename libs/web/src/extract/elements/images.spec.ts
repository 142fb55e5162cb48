import { readHtml } from '@test/support/html';

it.each([
  ['data-src', '<img alt="Map" src="small.jpg" data-src="/map.png">'],
  ['data-lazy-src', '<img alt="Map" src="data:image/gif;base64,AA" data-lazy-src="/map.png">'],
  ['data-original', '<img alt="Map" data-original="/map.png">'],
  [
    'the largest of a srcset',
    '<img alt="Map" src="/blank.gif" srcset="/w_1,h_1/s.png 200w,/map.png 900w, /m.png 400w">',
  ],
  ['a picture', '<picture><source data-srcset="/map.png"><img alt="Map"></picture>'],
  ['a fallback', '<img alt="Map" src="/spacer.gif"><noscript><img alt="Map" src="/map.png"></noscript>'],
  ['a name of its own', '<img alt="Map" src="data:image/gif;base64,AA" data-hi-res-src="/map.png">'],
  ['a late srcset', '<img alt="Map" src="/t.gif" data-srcset="/map.png 2x">'],
  [
    'a second source',
    '<picture><source srcset="data:image/gif;base64,AA"><source srcset="/map.png"><img alt="Map"></picture>',
  ],
  [
    'a fallback for any placeholder',
    '<img alt="Map" src="/t.gif"><noscript><img alt="Map" src="/map.png"></noscript>',
  ],
  [
    'a fallback for a hidden one',
    '<img alt="Map" style="display:none"><noscript><img alt="Map" src="/map.png"></noscript>',
  ],
  ['a fallback alone', '<p><noscript><img alt="Map" src="/map.png"></noscript>'],
  ['both, once', '<noscript><img alt="Map" src="/map.png"></noscript><img alt="Map" data-src="/map.png">'],
  ['a style that waits for it to load', '<img alt="Map" style="opacity:0" data-src="/map.png">'],
])('finds the address of an image with %s', async (_kind, html) => {
  expect((await readHtml(html)).text).toBe('![Map](https://a.example/map.png)');
});

it("does not take a late address for a placeholder's because of its name", async () => {
  const { text } = await readHtml('<img alt="Seal" src="/t.gif" data-src="/grey-seal.jpg">');
  expect(text).toBe('![Seal](https://a.example/grey-seal.jpg)');
});
