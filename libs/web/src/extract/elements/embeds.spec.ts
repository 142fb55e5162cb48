import { itReads, readHtml } from '@test/support/html';

itReads([
  ['a frame', '<iframe title="Fares" src="/f">No frames</iframe>', '[Frame: Fares](https://a.example/f)'],
  [
    'a frame that loads late',
    '<iframe src="about:blank" data-src="/f"></iframe>',
    '[Frame](https://a.example/f)',
  ],
  [
    'a page within a frame',
    '<iframe srcdoc="<p>Six <b>pounds</b><script>x()</script>"></iframe>',
    'Six **pounds**',
  ],
  [
    'a frameset',
    '<html><frameset><frame name="menu" src="/m"><frame src="/t"><noframes>Get frames</noframes></frameset>',
    '[Frame: menu](https://a.example/m)\n\n[Frame](https://a.example/t)',
  ],
  [
    'an object, once',
    '<p><object data="/a.pdf"><embed src="/a.pdf"></object>',
    '[File](https://a.example/a.pdf)',
  ],
  ['a video', '<p><video controls><source src="/v.mp4">No video</video>', '[Video](https://a.example/v.mp4)'],
  ['a recording', '<p><audio src="/a.mp3"></audio>', '[Audio](https://a.example/a.mp3)'],
]);

it('leaves out trackers, adverts and moving backdrops', async () => {
  const html = `<p>Fares</p><iframe src="/t" width="1" height="1"></iframe><iframe src="/h" hidden></iframe>
    <iframe src="https://ads.example/1"></iframe><iframe class="ad-slot" src="/s"></iframe>
    <noscript><iframe src="/n"></iframe></noscript><video autoplay muted loop src="/b.mp4"></video>
    <iframe style="display:none" srcdoc="<p>x"></iframe>`;
  expect((await readHtml(html)).text).toBe('Fares');
});
