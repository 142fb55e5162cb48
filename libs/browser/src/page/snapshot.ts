import type { ElementHandle } from 'playwright-core';
import { LIMITS } from '../scripts/limits';
import { arrange } from './arrange';
import type { Control, Use } from './control';
import { digestOf } from './digest';
import type { Entry } from './entry';
import { Finder } from './finder';
import { FinderErrors, staleError } from './finder-errors';
import { labelControls } from './labels';
import { controlOf } from './marks';
import { previewOf } from './preview';
import type { Cut, PageTree } from './read-tree';
import type { Refs } from './refs';
import { render } from './render';
import { headingsOf, surroundingsOf } from './surroundings';
import { isWidget, type Leaf, outline } from './tree';
import type { Sanitizer } from './sanitizer';

export type { Control };

const LONGEST_TITLE = 200;
const count = (limit: number) => limit.toLocaleString('en');
const CUTS: Record<Cut, string> = {
  nodes: `has more than ${count(LIMITS.nodes)} elements and texts`,
  characters: `has more than ${count(LIMITS.characters)} characters`,
  controls: `has more than ${count(LIMITS.controls)} controls`,
  depth: `has elements more than ${LIMITS.depth} deep, or controls deep inside controls`,
  frames: `has more than ${LIMITS.frames} frames, or frames more than ${LIMITS.frameDepth} deep`,
};

/** A page at one moment. All the text that it gives out has passed through `hide`. */
export class Snapshot {
  readonly title: string;
  readonly url: string;
  readonly text: string;
  /** Where in `text` the `#fragment` of the address leads. */
  readonly anchor?: number;
  readonly controls: readonly Control[];
  readonly focused?: Control;
  private readonly leaves: Leaf[];
  private readonly entries: Entry[];
  private readonly finder: Finder;

  constructor(
    private readonly tree: PageTree,
    refs: Refs,
    private readonly sanitizer: Sanitizer,
    private readonly digestKey: Buffer,
  ) {
    const main = tree.documents[0]!;
    labelControls(tree.root);
    const root = arrange(tree.root);
    const { leaves, places } = outline(root);
    this.leaves = leaves;
    const surroundings = surroundingsOf(this.leaves);
    const widgets = this.leaves.map(({ node }) => node).filter(isWidget);
    const offered = widgets.filter(({ data }) => !data.isInert);
    refs.enter(main.data.id, main.url);
    const headings = headingsOf(leaves);
    this.entries = refs.refsOf(offered, surroundings).map((ref, index) => {
      const widget = offered[index]!;
      const control = controlOf(widget, ref, sanitizer);
      return { widget, control, surroundings: surroundings.get(widget)!.text, heading: headings.get(widget) };
    });
    const marks = new Map(this.entries.map(({ widget, control }) => [widget, control.mark]));
    const { text, anchor } = render(root, (widget) => marks.get(widget), sanitizer);
    const notes = [...tree.cuts]
      .map((cut) => `(Part of this page is left out, because it ${CUTS[cut]}.)\n`)
      .join('');

    this.title = sanitizer.line(main.data.title, LONGEST_TITLE);
    this.url = sanitizer.hide(main.url);
    this.text = notes + text;
    this.anchor = anchor === undefined ? undefined : notes.length + anchor;
    this.controls = this.entries.map(({ control }) => control);
    this.focused = this.entries.find(({ widget }) => widget.data.isFocused)?.control;
    const isBlocked = offered.length < widgets.length && places.some(({ box }) => box.isModal);
    this.finder = new Finder(this.entries, refs.next, new FinderErrors(this.entries, sanitizer, isBlocked));
  }

  /** By reference or label. Throws `no_control`, `ambiguous`, `stale` or `wrong_kind`. */
  find(name: string, use: Use): Control {
    return this.finder.find(name, use).control;
  }

  /** For a label of several words that was not quoted: moves the first words of `rest` over, if that makes a label. */
  splitLabel(control: string, rest: string, use: Use): [control: string, rest: string] {
    return this.finder.splitLabel(control, rest, use);
  }

  /** That very element. Throws `stale` if it has gone. */
  async elementOf(control: Control): Promise<ElementHandle> {
    const { document, data } = this.entryOf(control).widget;
    const element = await document.element(data.id);
    if (!element) throw staleError(control.ref);
    return element;
  }

  /** What an approver is shown, and a digest that changes if the page does. */
  describe(control = this.focused): { preview: string; state: string } {
    const { leaves, title } = this;
    const { documents } = this.tree;
    const entry = control && this.entryOf(control);
    return {
      preview: previewOf({ title, url: documents[0]!.url, leaves, entry }, this.sanitizer),
      state: digestOf(this.digestKey, documents, leaves, entry?.widget),
    };
  }

  private entryOf({ ref }: Control): Entry {
    const entry = this.entries.find(({ control }) => control.ref === ref);
    if (!entry) throw staleError(ref);
    return entry;
  }
}
