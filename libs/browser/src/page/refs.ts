import { collapseSpaces } from '@world/common';
import { LRUCache } from 'lru-cache';
import { hash } from 'node:crypto';
import { LIMITS } from '../scripts/limits';
import type { Surroundings } from './surroundings';
import type { Widget } from './tree';

const MOST_DOCUMENTS = 100;

interface Known {
  ref: string;
  identity: string;
  values: string;
}

/** Hands out references. One that has stood for a control never stands for another. */
export class Refs {
  /** The references by element. An element that is hidden for a while keeps its reference. */
  private readonly known = new LRUCache<string, Known>({ max: LIMITS.controls * 2 });
  /** The last address of each document. A page that opened a new tab is shown again when that tab closes. */
  private readonly addresses = new LRUCache<string, string>({ max: MOST_DOCUMENTS });

  constructor(public next: number) {}

  create(): string {
    return `e${this.next++}`;
  }

  /** Notes which page is being read. If its address has changed, all references are dropped. */
  enter(documentId: string, url: string): void {
    if ((this.addresses.get(documentId) ?? url) !== url) this.known.clear();
    this.addresses.set(documentId, url);
  }

  /** One for each of the controls of a page. */
  refsOf(widgets: Widget[], surroundings: Map<Widget, Surroundings>): string[] {
    const controls = widgets.map((widget) => {
      const { document, data, label } = widget;
      const around = surroundings.get(widget)!;
      const element = `${document.data.id} ${data.id}`;
      const identity = hashOf([document.url, data.role, collapseSpaces(label), data.href, around.identity]);
      const values = around.values ? hashOf(around.values) : '';
      const known = this.known.get(element);
      const same = known?.identity === identity ? known : undefined;
      return { element, identity, values, kept: same?.ref, isEdited: !!same && same.values !== values };
    });
    const edits = new Map<string, number>();
    for (const { identity, isEdited } of controls) {
      if (isEdited) edits.set(identity, (edits.get(identity) ?? 0) + 1);
    }
    return controls.map(({ element, identity, values, kept, isEdited }) => {
      // Filling changes one row at a time. When several change at once, they were sorted or paged.
      const hasMoved = isEdited && edits.get(identity)! > 1;
      const ref = kept && !hasMoved ? kept : this.create();
      this.known.set(element, { ref, identity, values });
      return ref;
    });
  }
}

const hashOf = (value: unknown) => hash('sha256', JSON.stringify(value), 'base64');
