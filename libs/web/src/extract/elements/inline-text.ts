import { attribute, type DomElement, hasText, isElement, isWithin, nearest, select, textOf } from '../dom';
import { isInline, textBeside } from './lines';

/** What is raised only by custom: the ending of an ordinal, a sign, or a note's mark in brackets. */
const NO_EXPONENT = /^(?:st|nd|rd|th|er|re|ère|ème|tm|sm|[^\p{L}\p{N}+−-]+|[ºª]|\[.*\]|\(\d+\)|[.,]\d+)$/iu;
const PERMALINK = /^[#¶§🔗\u200b]$/u;
const MAX_SCRIPT_CHARACTERS = 30;
const SEPARATE = /^(?:a|button|label|time|select|img)$/;
const SHOWN_APART =
  /(?:^|\s)(?:d-)?(?:block|flex|inline-block|badge)(?:\s|$)|display:\s*(?:block|flex|inline-block)/;
const PROSE = /^(?:p|h[1-6]|blockquote)$/;

/** Writes out what a browser shows by placing text, so that words and numbers do not run together. */
export function tidyInlineText(elements: DomElement[]): void {
  for (const element of elements) {
    if (!element.parentElement || !isInline(element)) continue;
    if (element.localName === 'sup') markSuperscript(element);
    else if (element.localName === 'sub') markSubscript(element);
    else if (element.localName === 'ruby') gatherReadings(element);
    else if (isPermalink(element)) element.textContent = '';
    else if (runsIntoPrevious(element)) element.before(' ');
  }
}

function markSuperscript(sup: DomElement): void {
  const text = textOf(sup);
  if (!text || text.length > MAX_SCRIPT_CHARACTERS || NO_EXPONENT.test(text)) return;
  const before = textBeside(sup, 'previousSibling').slice(-20);
  const after = textBeside(sup, 'nextSibling');
  if (/^[/⁄]$/.test(after) && sup.nextElementSibling?.localName === 'sub') sup.before(' ');
  else if (/[$€£][\d,]+$/.test(before) && /^\d\d$/.test(text)) sup.before('.');
  else if (/\S$/.test(before) || /^[-−\d]+$/.test(text)) mark(sup, '^');
}

function markSubscript(sub: DomElement): void {
  const text = textOf(sub);
  const before = textBeside(sub, 'previousSibling').slice(-1);
  // H2O is read rightly as it is, and is searched for that way.
  const isChemical =
    /[A-Za-z)]/.test(before) && /^\d+$/.test(text) && !/^\d/.test(textBeside(sub, 'nextSibling'));
  if (text && text.length <= MAX_SCRIPT_CHARACTERS && /[\p{L}\p{N})]/u.test(before) && !isChemical) {
    mark(sub, '_');
  }
}

function mark(script: DomElement, sign: string): void {
  const isSimple = /^(?:[-−+]?[\p{L}\p{N}.,]+|\d?[-−+])$/u.test(textOf(script));
  const needsBrackets = !isSimple || /^\d/.test(textBeside(script, 'nextSibling'));
  script.before(needsBrackets ? `${sign}(` : sign);
  if (needsBrackets) script.after(')');
}

/** A word stays whole, and its reading follows it in brackets, even if each character has its own. */
function gatherReadings(ruby: DomElement): void {
  const notes = select(ruby, 'rt, rp');
  const next = ruby.nextSibling;
  const reading =
    attribute(ruby, 'data-reading') +
    notes
      .filter((note) => note.localName === 'rt')
      .map(ownReading)
      .join('');
  for (const note of notes) {
    // With no end tag, a note takes in the next base.
    for (const base of select(note, 'rb')) note.before(base);
    note.remove();
  }
  if (next && isElement(next) && next.localName === 'ruby' && reading.length < MAX_SCRIPT_CHARACTERS) {
    next.setAttribute('data-reading', reading);
  } else if (reading) ruby.append(`(${reading})`);
}

function ownReading(note: DomElement): string {
  return note.childNodes
    .filter((node) => !isElement(node) || !/^r[bpt]$/.test(node.localName))
    .map(textOf)
    .join('');
}

function isPermalink(element: DomElement): boolean {
  return (
    element.localName === 'a' && attribute(element, 'href').includes('#') && PERMALINK.test(textOf(element))
  );
}

/** Style sheets set such elements apart, but they may also be pieces of one word. */
function runsIntoPrevious(element: DomElement): boolean {
  const previous = element.previousSibling;
  if (!previous || (isElement(previous) && !isInline(previous))) return false;
  const before = textBeside(element, 'previousSibling');
  if (!/[\p{L}\p{N}%.:!?)]$/u.test(before.slice(-2)) || !hasText(element)) return false;
  const after = element.textContent;
  if (!/^[\p{L}\p{N}$€£(]/u.test(after) || isWithin(element, /^(?:code|pre|kbd|samp|tt|ruby|su[bp])$/)) {
    return false;
  }

  const pair = isElement(previous) ? [previous, element] : [element];
  if (
    pair.some(
      (one) =>
        one.localName === 'button' ||
        SHOWN_APART.test(`${attribute(one, 'class')} ${attribute(one, 'style')}`),
    )
  ) {
    return before.length > 1 || after.length > 1;
  }
  // Single characters are initials, or letters that move one by one. Chinese and Japanese have no spaces.
  const joint = `${before.slice(-2)} ${after.slice(0, 2)}`;
  if (/\d[.:] \d|\p{L}\. \p{Ll}|\p{L} \(|[\u3040-\u9fff]/u.test(joint)) return false;
  if (pair.length === 2 && pair.every(({ localName }) => SEPARATE.test(localName))) {
    return !hasSame('href', pair);
  }
  if (before.length === 1 && (after.length === 1 || !/[\d:]/.test(before))) return false;
  if (/[\p{Ll}\d:!?%] \p{Lu}\p{Ll}|\p{L} [$€£]/u.test(joint)) {
    return pair.length === 2 || element.hasAttribute('class');
  }
  if (/\p{Ll} \p{Ll}/u.test(joint) && !pair.every((one) => one.hasAttribute('class'))) return false;
  const isInProse = PROSE.test(nearest(element, (one) => !isInline(one))?.localName ?? '');
  return (
    pair.length === 2 &&
    !isInProse &&
    !isWithin(element, /^dt$/) &&
    pair.every((one) => !/^(?:b|i|em|u|font|wbr)$/.test(one.localName))
  );
}

function hasSame(name: string, [first, second]: DomElement[]): boolean {
  return first!.hasAttribute(name) && attribute(first!, name) === attribute(second!, name);
}
