import { itReads } from '@test/support/html';

itReads([
  ['items left open', '<ul><li><font>a<li><font>b</ul>', '- a\n- b'],
  [
    'cells left open',
    '<table><tr><th><font>A<th>B<tr><td><font>1<td>2</table>',
    '| A | B |\n| --- | --- |\n| 1 | 2 |',
  ],
  [
    'a link left open',
    '<p><a href="/a">A <a href="/b">B</a>',
    '[A](https://a.example/a) [B](https://a.example/b)',
  ],
  ['a body tag left unfinished', '<p>One</p><body <header><p>Two</p></body>', 'One\n\nTwo'],
  ['a shadow root', '<p><x-fare><template shadowrootmode="open">Six</template></x-fare>', 'Six'],
  ['hidden text deep down', `${'<div>'.repeat(500)}<div hidden><p>x</p></div><p>Seen`, 'Seen'],
  [
    'parts that React streams',
    `<p>One</p><!--$?--><template id="B:0"></template><p>Loading</p><!--/$--><p>Four</p>
    <div hidden id="S:0"><p>Two</p><template id="P:1"></template></div><div hidden id="S:1"><p>Three</p></div>`,
    'One\n\nTwo\n\nThree\n\nFour',
  ],
  ['a part whose place is missing', '<p>One</p><div hidden id="S:1">Two</div>', 'One\n\nTwo'],
  ['a part that names itself', '<div hidden id="S:0"><template id="P:0"></template><p>One</p></div>', 'One'],
]);
