import { type DomElement, hoistContent, lengthOf, select, textOf } from './dom';

const NOT_CONTENT =
  'title, meta, link, base, script, style, template, svg, canvas, iframe, object, video, audio, select, textarea';
const HIDDEN_STYLE = /(?:^|;)\s*(?:display\s*:\s*none|visibility\s*:\s*hidden)/i;
const INVISIBLE_STYLE = /(?:^|;)\s*(?:(?:font-size|opacity)\s*:\s*0[a-z%]*\s*(?:[;!]|$)|left\s*:\s*-\d{4})/i;
/** What a click shows: other tabs, folded sections, and what React streams ahead of moving it into place. */
const SHOWN_LATER = '[role=tabpanel], [hidden=until-found], [id^="S:"]';

/** The libraries that follow recurse, and slow down sharply with depth. */
const MAX_WRAPPER_DEPTH = 40;
const MAX_DEPTH = 60;
const STRUCTURE = /^(?:a|p|h\d|pre|code|[uod]l|li|table|t[rdh]|thead|tbody)$/;

/** HTML's attribute names have no case, but linkedom's do. */
export function lowerAttributeNames(body: DomElement): void {
  for (const element of select(body, '*')) {
    for (const name of element.getAttributeNames()) {
      if (/^[A-Z][A-Za-z-]*$/.test(name)) {
        element.setAttribute(name.toLowerCase(), element.getAttribute(name)!);
      }
    }
  }
}

/** Leaves what a reader would see, in a tree of modest depth. */
export function tidy(body: DomElement): void {
  for (const element of select(body, NOT_CONTENT)) element.remove();
  for (const element of select(body, '[hidden], [aria-hidden=true], [style], dialog')) {
    if (element.matches(SHOWN_LATER)) hoistContent(element);
    else if (isHidden(element)) element.remove();
  }
  for (const noscript of select(body, 'noscript')) {
    // A short one is a notice. A long one is the page itself, as forums serve it to readers like this one.
    if (lengthOf(noscript) > 500) hoistContent(noscript);
    noscript.remove();
  }
  for (const math of select(body, 'math:has(annotation)')) {
    math.replaceWith(`$${textOf(math.querySelector('annotation'))}$`);
  }
  for (const pre of select(body, 'pre')) flattenCode(pre);
  limitDepth(body);
}

function isHidden(element: DomElement): boolean {
  const style = element.getAttribute('style') ?? '';
  return (
    element.matches('[hidden], dialog:not([open])') ||
    // A whole page is marked so behind an open dialog, and a formula's picture beside its hidden source.
    (element.matches('[aria-hidden=true]:not(img)') && !element.querySelector('main, article, h1')) ||
    HIDDEN_STYLE.test(style) ||
    // On a wrapper, these styles are tricks of layout and animation.
    (element.children.length === 0 && INVISIBLE_STYLE.test(style))
  );
}

/** Drops a highlighter's markup, whose class names (`comment`, `meta`) read as clutter later on. */
function flattenCode(pre: DomElement): void {
  const wrapper = pre.parentElement;
  const classes = [pre.querySelector('code'), pre, wrapper, wrapper?.parentElement]
    .map((element) => element?.getAttribute('class'))
    .join(' ');
  pre.setAttribute(
    'data-language',
    /\b(?:language|lang|highlight(?:-source)?)-([\w+#]+)/.exec(classes)?.[1] ?? '',
  );
  for (const extra of select(pre, 'button, .linenos, .lineno')) extra.remove();
  for (const br of select(pre, 'br')) br.replaceWith('\n');
  for (const line of select(pre, 'div + div, code + code')) line.before('\n');
  const code = pre.textContent;
  pre.textContent = code;
}

function limitDepth(body: DomElement): void {
  const depths = new Map<DomElement | null, number>();
  for (const element of select(body, '*')) {
    const depth = (depths.get(element.parentElement) ?? 0) + 1;
    depths.set(element, depth);
    if (depth <= (STRUCTURE.test(element.localName) ? MAX_DEPTH : MAX_WRAPPER_DEPTH)) continue;
    if (element.children.length > 0) hoistContent(element);
  }
}
