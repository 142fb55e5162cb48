import { LRUCache } from 'lru-cache';
import { createHash } from 'node:crypto';
import { LIMITS } from './limits';
import { tidy, type Widget } from './tree';

/** Hands out references. One that has stood for a control never stands for another. */
export class Refs {
  /** By element. One that is out of sight for a while keeps its reference. */
  private readonly known = new LRUCache<string, { identity: string; ref: string }>({
    max: LIMITS.controls * 2,
  });
  private address?: string;

  constructor(public next: number) {}

  create(): string {
    return `e${this.next++}`;
  }

  /** No reference outlasts the page's document or address. */
  enter(documentId: string, url: string): void {
    const address = `${documentId} ${url}`;
    if (address !== this.address) this.known.clear();
    this.address = address;
  }

  refOf({ document, data, label }: Widget, surroundings: string): string {
    const element = `${document.data.id} ${data.id}`;
    const identity = createHash('sha256')
      .update(JSON.stringify([document.url, data.role, tidy(label), data.href, surroundings]))
      .digest('base64');
    const known = this.known.get(element);
    if (known?.identity === identity) return known.ref;
    const ref = this.create();
    this.known.set(element, { identity, ref });
    return ref;
  }
}
