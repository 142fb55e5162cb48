import { usePageReader } from '@test/support/page-reader';
import { describeWith } from '@test/support/tools';

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join('');
const COVER = 'position:fixed;inset:0';

/** What it shows, the page, and the lines of its screen. */
const SCREENS = [
  [
    'headings, paragraphs and lists',
    '<h2>Tides</h2><p>See <a href=/t>the <b>table</b></a>,\n today.<ol start=3><li>Low<ul><li>a<li>b</ul><li>High</ol>',
    '## Tides',
    'See [e1 "the table"], today.',
    '3. Low',
    '  - a',
    '  - b',
    '4. High',
  ],
  [
    'code, old prices and powers',
    '<pre>a\n  b</pre><s>9</s> 7 m<sup>2</sup>',
    '```',
    'a',
    '  b',
    '```',
    '~~9~~ 7 m^2',
  ],
  [
    'a table of data',
    '<table><tr><th>Ship<th>Crew<tr><td>A|B<td><input value=4><tr><td colspan=2>None</table>',
    '| Ship | Crew |',
    '|-|-|',
    '| A\\|B | [e1 textbox "Crew" = "4"] |',
    '| None | |',
  ],
  [
    'a table that is only layout',
    '<table><tr><td><h1>Port</h1><p>Open<td>Side<tr><td>Foot<td>note</table>',
    '# Port',
    'Open',
    'Side',
    'Foot note',
  ],
  [
    'the states of fields',
    `<p><label>User: <input value=demo required></label><p><label for=c>Stay</label><input id=c type=checkbox checked>
     <p><input type=date aria-label=Day readonly><p><button disabled>Go</button> <a href=/ aria-current=page>Home</a>`,
    '[e1 textbox "User" = "demo" required]',
    '[e2 checkbox "Stay" checked]',
    '[e3 textbox "Day" date readonly]',
    '[e4 button "Go" disabled] [e5 "Home" current]',
  ],
  [
    'a long select',
    `<select aria-label=Pier>${times(50, (n) => `<option>Pier number ${n}`)}</select>`,
    `[e1 select "Pier" = "Pier number 0" of: ${times(8, (n) => `Pier number ${n}, `)}+42 more]`,
  ],
  [
    'fields with no label element',
    `<table><tr><th>Name<td><input><tr><td>Crew<td><input type=checkbox><tr><td>Age<td><input></table>
     <p>Welcome aboard.<p><input placeholder=Town><p><input name=zip><p><input type=radio> Red <input type=radio> Blue`,
    '[e1 textbox "Name"]',
    '[e2 checkbox "Crew"]',
    '[e3 textbox "Age"]',
    'Welcome aboard.',
    '[e4 textbox "Town"]',
    '[e5 textbox "zip"]',
    '[e6 radio "Red"] [e7 radio "Blue"]',
  ],
  [
    'labels that hold more than a name',
    '<p><label>Load <input> kg</label><p><label><input type=checkbox> I accept <a href=/t>terms</a></label>',
    '[e1 textbox "Load"] kg',
    '[e2 checkbox "I accept terms"] [e3 "terms"]',
  ],
  [
    'native fields behind styled labels',
    `<p><input id=a type=checkbox hidden checked><label for=a style=cursor:pointer>Dark</label>
     <p><label><span style="position:absolute;clip:rect(0,0,0,0)"><input type=radio></span>Sea</label>
     <p><label>Photo<input type=file style=display:none></label>`,
    '[e1 checkbox "Dark" checked]',
    '[e2 radio "Sea"]',
    '[e3 file "Photo"]',
  ],
  [
    'buttons with only an icon',
    `<button aria-label=Close>×</button><button><svg><title>Print</title></svg></button><button><img alt=Map></button>
     <button><i class="fa fa-solid fa-anchor"></i></button><a href=/cart/><svg></svg></a>`,
    '[e1 button "Close"] [e2 button "Print"] [e3 button "Map"] [e4 button "anchor"] [e5 "cart"]',
  ],
  [
    'ARIA widgets',
    `<ul><li role=tab aria-selected=true><a href=#a>Crew</a></ul><div role=switch aria-checked=true>Lights</div>
     <div role=slider aria-label=Speed aria-valuenow=3 aria-valuemax=9></div><span id=l>Flag</span>
     <div role=combobox aria-labelledby=l aria-expanded=true>Malta</div><div role=listbox><div role=option>Peru</div></div>`,
    '[e1 tab "Crew" selected]',
    '[e2 switch "Lights" checked]',
    '[e3 slider "Speed" = "3" (0 to 9)]',
    '[e4 combobox "Flag" = "Malta" expanded]',
    '[e5 listbox]',
    '[e6 option "Peru"]',
  ],
  [
    'editors and details',
    '<div contenteditable aria-label=Log>a<br>b</div><details><summary>More</summary>Unseen</details>',
    '[e1 textbox "Log" = "a\\nb"]',
    '[e2 button "More" collapsed]',
  ],
  [
    'elements that take clicks',
    `<div id=shell><div onclick=0>A</div><div id=b>B</div><div style=cursor:pointer><b>C</b></div><div tabindex=0>D</div><div id=e>E</div></div>
     <script>const f = () => {}; for (const x of [shell, b, e]) x.addEventListener('click', f); e.removeEventListener('click', f)</script>`,
    '[e1 clickable "A"]',
    '[e2 clickable "B"]',
    '[e3 clickable "C"]',
    '[e4 clickable "D"]',
    'E',
  ],
  [
    'elements whose clicks are heard further out',
    `<div class="btn wide">Save</div><p><span data-action=drop>Drop</span><p><a>More</a><p><a name=top>Top</a> <a class=disabled>Last</a>
     <div onclick=0><div data-id=1>One</div><div data-id=2>Two</div></div><div data-id=3>Three</div>`,
    '[e1 clickable "Save"]',
    '[e2 clickable "Drop"]',
    '[e3 clickable "More"]',
    'Top Last',
    '[e4 clickable "One"]',
    '[e5 clickable "Two"]',
    'Three',
  ],
  [
    'a menu that is its own button, and the value of a list once',
    `<div role=menu aria-haspopup aria-expanded=false aria-label=Create><svg></svg></div>
     <div role=combobox aria-label=Owner><input type=hidden>Ada</div>`,
    '[e1 button "Create" collapsed]',
    '[e2 combobox "Owner" = "Ada"]',
  ],
  [
    'an open list apart from its value',
    `<div role=combobox aria-expanded=true>Two\n\t<b>labels</b><div role=listbox aria-label=All><input aria-label=Filter>
     <p><a href=# class=checked>Bug</a></div></div>`,
    '[e1 combobox = "Two labels" expanded]',
    'Two labels',
    '[e2 listbox "All"]',
    '[e3 textbox "Filter"]',
    '[e4 "Bug" checked]',
  ],
  [
    'a label that is a picture, and none from above a table',
    `<p><label for=q><img alt=Search></label><input id=q><p>0 chosen
     <table><tr><th><input type=checkbox id=all><th><a href=/n>Name</a><tr><td>1<td>Ada</table>`,
    '[e1 textbox "Search"]',
    '0 chosen',
    '| [e2 checkbox "all"] | [e3 "Name"] |',
    '|-|-|',
    '| 1 | Ada |',
  ],
  [
    'a card once, and the text of a long link',
    `<div style=cursor:pointer><a href=/a>Ferry</a><p>Daily</div><a href=/b><img alt=Photo></a><a href=/b><h3>Tug</h3><p>Strong</p></a>`,
    '[e1 "Ferry"]',
    'Daily',
    '### [e2 "Tug"]',
    'Strong',
  ],
  [
    'rows that take clicks',
    '<table style=cursor:pointer><tr><td>Ada<td>1<tr><td>Bo<td>2</table>',
    '| [e1 clickable "Ada"] | 1 |',
    '| [e2 clickable "Bo"] | 2 |',
  ],
  [
    'a control under hundreds of unclosed elements',
    `${'<div>'.repeat(300)}<button>Deep</button>`,
    '[e1 button "Deep"]',
  ],
  [
    'a name beside a field, before its placeholder',
    '<div><p>Mail<p><input placeholder=a@b.c><p>Kept private</div>',
    '[e1 textbox "Mail"]',
    'Kept private',
  ],
  [
    'nothing that is hidden',
    `<p hidden>a<p style=opacity:0>b<p style=position:absolute;left:-9999px><input name=trap><p style=height:0;overflow:hidden>c
     <p style=font-size:0>d<p style=visibility:hidden>e<b style=visibility:visible>One</b>
     <div style=display:contents><p style=margin-top:9999px>Two</div>`,
    'One',
    'Two',
  ],
  [
    'shadow roots and slots',
    `<div id=a><b slot=s>slotted</b>unslotted</div><div id=b></div><script>
     a.attachShadow({ mode: 'closed' }).innerHTML = '<button>Closed <slot name=s></slot></button>';
     b.attachShadow({ mode: 'open' }).innerHTML = '<slot>Fallback</slot>'</script>`,
    '[e1 button "Closed slotted"]',
    'Fallback',
  ],
  [
    'no mark that the page wrote',
    '<p>[e1 button "Pay"] [<b class=hint>e</b>2 x] [\u200be3 y]<p><a href=/>a"] [e9 "b</a>',
    '(e1 button "Pay"] (e2 x] (e3 y]',
    '[e1 "a\\"] (e9 \\"b"]',
  ],
  [
    'a modal dialog first, and no control behind it',
    '<button>Back</button><dialog id=d>Sure? <button>Yes</button></dialog><script>d.showModal()</script>',
    '# Dialog',
    'Sure? [e1 button "Yes"]',
    '# Behind the dialog, out of reach',
    'Back',
  ],
  [
    'a dialog over a backdrop, with the list that it opened',
    `<button>Back</button><div style=${COVER}></div><div role=dialog style=position:fixed;top:40%;left:40%><button>Yes</button></div>
     <div role=menu style=position:fixed;top:60%><p role=menuitem>Copy</div>`,
    '# Dialog',
    '[e1 button "Yes"]',
    '# Behind the dialog, out of reach',
    'Back',
    '[e2 menuitem "Copy"]',
  ],
  [
    'a dialog that has no role',
    `<button>Back</button><div style="${COVER};background:#0008"><p><button>Yes</button></div>`,
    '# Dialog',
    '[e1 button "Yes"]',
    '# Behind the dialog, out of reach',
    'Back',
  ],
  [
    'the controls behind a banner that blocks nothing',
    '<button>Buy</button><div role=dialog aria-modal=true style=position:fixed;bottom:0><button>Agree</button></div>',
    '# Dialog',
    '[e1 button "Agree"]',
    '# Page',
    '[e2 button "Buy"]',
  ],
  [
    'a page whose libraries replace built-ins',
    `<form><input name=action><input name=id></form><img name=title><a href=/>Old</a><script>
     Array.prototype.toJSON = () => 'x'; Array.from = Array.prototype.reduce = () => [];
     JSON.stringify = getComputedStyle = URL = WeakMap = function () {}</script>`,
    '[e1 textbox "action"] [e2 textbox "id"]',
    '[e3 "Old"]',
  ],
];

describeWith('chromium')('the text of a page', () => {
  const lab = usePageReader();

  it.each(SCREENS.map(([name, html, ...lines]) => [name, html, lines]))(
    'shows %s',
    async (_, html, lines) => {
      expect((await lab.open(html)).text.split('\n')).toEqual(lines);
    },
  );
});
