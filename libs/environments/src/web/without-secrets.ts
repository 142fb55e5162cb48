import type { Redactor } from '@world/common';
import type { Page } from '@world/web';

/**
 * Hides secrets before a page is stored, searched or cut. Otherwise a match would tell whether some letters are the
 * start of a secret, and one that lay across two pages would be shown in halves.
 */
export function withoutSecrets(page: Page, redactor: Redactor): Page {
  const { readAll } = page;
  const text = redactor.hide(page.text);
  return {
    ...page,
    text,
    url: withoutSecretsInUrl(page.url, redactor),
    anchors: text === page.text ? page.anchors : movedAnchors(page, redactor),
    readAll: readAll && (async () => withoutSecrets(await readAll(), redactor)),
  };
}

/** It must stay an address, which a mark in its host would not be. */
function withoutSecretsInUrl(url: string, redactor: Redactor): string {
  const { origin } = new URL(url);
  return origin + redactor.hide(url.slice(origin.length));
}

function movedAnchors({ text, anchors }: Page, redactor: Redactor): Page['anchors'] {
  const moved = new Map<string, number>();
  let [from, length] = [0, 0];
  for (const [name, offset] of [...(anchors ?? [])].sort(([, a], [, b]) => a - b)) {
    length += redactor.hide(text.slice(from, offset)).length;
    moved.set(name, length);
    from = offset;
  }
  return moved;
}
