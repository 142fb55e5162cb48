import { attribute, type DomElement, isWithin, select, textOf, withTag } from './dom';

/** A page's `<title>`, its description, its `og:type` and its `<link rel=next>`. Each is empty if absent. */
export interface Metadata {
  title: string;
  description: string;
  type: string;
  next: string;
}

export interface Head {
  metadata: Metadata;
  siteName: string;
  baseAddress?: string;
  /** Where a `<meta>` refresh of under ten seconds leads. */
  refreshTarget?: string;
  /** Scripts that run, and what is shown where they cannot. */
  scripts: DomElement[];
}

/** What a page says about itself, which tidying removes. */
export function readHead(body: DomElement): Head {
  const elements = select(body, '*');
  const metas = withTag(elements, 'meta').filter((meta) => !isWithin(meta, /^noscript$/));
  const meta = (key: string, value: string) =>
    attribute(metas.find((meta) => attribute(meta, key).toLowerCase() === value) ?? null, 'content');
  const title = withTag(elements, 'title').find((title) => !isWithin(title, /^svg$/));
  return {
    metadata: {
      title: textOf(title ?? null),
      description: meta('name', 'description'),
      type: meta('property', 'og:type'),
      next: attribute(
        withTag(elements, 'link').find((link) => attribute(link, 'rel') === 'next') ?? null,
        'href',
      ),
    },
    siteName: meta('property', 'og:site_name'),
    baseAddress: withTag(elements, 'base')
      .map((base) => attribute(base, 'href'))
      .find(Boolean),
    refreshTarget: /^\d\s*[;,]\s*(?:url\s*=\s*)?['"]?([^'"]+)/i.exec(meta('http-equiv', 'refresh'))?.[1],
    scripts: withTag(elements, 'script', 'noscript').filter(
      (script) => !attribute(script, 'type').includes('json'),
    ),
  };
}
