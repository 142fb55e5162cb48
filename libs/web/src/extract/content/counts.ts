import { type DomElement, type DomNode, isElement, isText } from '../dom';
import { isInline } from '../elements/lines';

const WIDE = /[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]/g;

/** Lengths are in characters other than spaces, where a Chinese, Japanese or Korean one counts as three. */
export class Counts {
  length = 0;
  /** In links to other pages. */
  linked = 0;
  /** In links to places on this page. */
  jumps = 0;
  bold = 0;
  italic = 0;
  inControls = 0;
  /** In blocks as long as a sentence. */
  prose = 0;
  links = 0;
  images = 0;
  controls = 0;
  headings = 0;

  add(other: Counts): void {
    for (const name of NAMES) this[name] += other[name];
  }
}

const NAMES = Object.keys(new Counts()) as Exclude<keyof Counts, 'add'>[];

/** Measures a run of text, with its inline elements. */
export class Measurement {
  readonly counts = new Counts();
  readonly lengths: [element: DomElement, length: number][] = [];
  text = '';

  constructor(nodes: DomNode[]) {
    for (const node of nodes) this.add(node);
  }

  private add(node: DomNode): void {
    const { counts } = this;
    if (isText(node)) {
      const text = node.textContent;
      counts.length += text.replace(/\s+/g, '').length + 2 * (text.match(WIDE)?.length ?? 0);
      this.text += text;
    }
    if (!isElement(node)) return;
    const before = counts.length;
    for (let child = node.firstChild; child; child = child.nextSibling) this.add(child);
    const length = counts.length - before;
    this.lengths.push([node, length]);
    if (!isInline(node)) this.text += ' ';

    switch (node.localName) {
      case 'a': {
        const href = node.getAttribute('href');
        if (href === null) break;
        counts[href.startsWith('#') ? 'jumps' : 'linked'] += length;
        counts.links++;
        break;
      }
      case 'b':
      case 'strong':
        counts.bold += length;
        break;
      case 'i':
      case 'em':
      case 'small':
        counts.italic += length;
        break;
      case 'img':
        counts.images++;
        break;
      case 'button':
      case 'label':
      case 'input':
        counts.inControls += length;
        counts.controls++;
    }
  }
}
