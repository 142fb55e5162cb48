import { collapseSpaces } from '@world/common';
import { createHmac } from 'node:crypto';
import { withoutClocks } from './clocks';
import type { PageDocument } from './page-document';
import { isInside, isText, type Leaf, type Widget } from './tree';

/** A digest of all that an approver relied on. It covers passwords, so it is an HMAC whose key is never stored. */
export function digestOf(key: Buffer, documents: PageDocument[], leaves: Leaf[], subject?: Widget): string {
  const hmac = createHmac('sha256', key);
  const add = (...values: unknown[]) => hmac.update(JSON.stringify(values));
  add(subject?.document.data.id, subject?.data.id);
  // Frames answer in any order.
  for (const { url, data } of documents.toSorted((a, b) => a.data.id.localeCompare(b.data.id))) {
    add(
      data.id,
      url,
      data.fields.map(({ name, value, checksum, isUnsent }) => [name, value, checksum, isUnsent]),
    );
  }
  for (const leaf of leaves) {
    const { node } = leaf;
    if (isInside(leaf, 'timer')) continue;
    add(withoutClocks(collapseSpaces(isText(node) ? node : node.label)));
    if (!isText(node)) {
      add(node.data.role, node.data.href, node.data.target, node.data.value, node.data.states);
    }
  }
  return hmac.digest('hex');
}
