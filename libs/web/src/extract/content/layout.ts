import { collapseSpaces } from '@world/common';
import { attribute, type DomElement, type DomNode, isElement } from '../dom';
import { isInline } from '../elements/lines';
import { isLayout } from '../markdown-tables';
import { type Block, type Box, isHeading } from './boxes';
import { Counts, Measurement } from './counts';
import { rolesOf } from './roles';

const FIRST_CLASS = /^[^\s\d]*/;
const MIN_PROSE_LENGTH = 70;

/** Nodes that stand on one line or in one block. Those with no text of the page's own make no block. */
export interface Run {
  box: Box;
  nodes: DomNode[];
  counts: Counts;
  block?: Block;
}

/** A page cut into blocks of text, with the boxes around them. */
export class Layout {
  readonly root: Box;
  readonly blocks: Block[] = [];
  readonly runs: Run[] = [];
  /** Parents come first. */
  readonly elements = new Map<Box, DomElement>();

  constructor(body: DomElement) {
    this.root = this.addBox(body);
  }

  private addBox(element: DomElement, parent?: Box, link?: string): Box {
    const tag = element.localName;
    const box: Box = {
      tag,
      signature: `${tag}.${FIRST_CLASS.exec(attribute(element, 'class'))![0]}`,
      parent,
      children: [],
      counts: new Counts(),
      start: this.blocks.length,
      end: this.blocks.length,
      roles: parent?.roles ?? new Map(),
    };
    box.roles = withRoles(box.roles, element, box);
    this.elements.set(box, element);
    if (element.hasAttribute('data-embed-link')) {
      this.runs.push({ box, nodes: [...element.childNodes], counts: box.counts });
      return box;
    }

    if (tag === 'a') link = element.getAttribute('href') ?? undefined;
    const isOneBlock = tag === 'pre' || (tag === 'table' && !isLayout(element));
    let nodes: DomNode[] = [];
    for (let node = element.firstChild; node; node = node.nextSibling) {
      if (isOneBlock || !isBox(node)) {
        nodes.push(node);
        continue;
      }
      this.addRun(nodes, box, link);
      nodes = [];
      const child = this.addBox(node, box, link);
      box.children.push(child);
      box.counts.add(child.counts);
    }
    this.addRun(nodes, box, link);
    box.end = this.blocks.length;
    return box;
  }

  private addRun(nodes: DomNode[], box: Box, link?: string): void {
    if (nodes.length === 0) return;
    const { counts, lengths, text } = new Measurement(nodes);
    if (link !== undefined) counts[link.startsWith('#') ? 'jumps' : 'linked'] = counts.length;
    if (isHeading(box)) counts.headings = 1;
    else if (counts.length - counts.linked >= MIN_PROSE_LENGTH) counts.prose = counts.length;
    box.counts.add(counts);

    const run: Run = { box, nodes, counts };
    this.runs.push(run);
    if (counts.length === 0) return;
    const roles = lengths
      .filter(([, length]) => length > counts.length / 2)
      .reduce((roles, [element]) => withRoles(roles, element, box), box.roles);
    run.block = { index: this.blocks.length, box, text: collapseSpaces(text), counts, roles };
    this.blocks.push(run.block);
  }
}

function withRoles(outer: Box['roles'], element: DomElement, box: Box): Box['roles'] {
  const own = rolesOf(element);
  return own.length === 0 ? outer : own.reduce((roles, role) => roles.set(role, box), new Map(outer));
}

/** An inline element is a box too if it holds one, like a link around a whole card. */
function isBox(node: DomNode): node is DomElement {
  if (!isElement(node) || node.localName === 'br') return false;
  if (!isInline(node)) return true;
  for (let child = node.firstChild; child; child = child.nextSibling) if (isBox(child)) return true;
  return false;
}
