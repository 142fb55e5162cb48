import { collapseSpaces } from '@world/common';
import { MathMLToLaTeX } from 'mathml-to-latex';
import {
  attribute,
  type DomElement,
  firstAttribute,
  nearest,
  parseBody,
  replace,
  select,
  textOf,
} from '../dom';
import { mend } from '../mend';
import { mathmlOfMathJax, texOfKatex } from './drawn-formulas';
import { isUndisplayed } from './hidden';

/** The element in which a typesetter puts a formula's picture and its source. */
const TYPESET =
  /(?:^|\s)(?:katex(?:-display)?|mwe-math-element|MathJax(?:_[A-Za-z_]+)?|mjx-chtml|MJXc-display)(?:\s|$)/;
const FORMULA_IMAGE = /(?:^|\s)(?:latex|tex|math|equation_image|mwe-math-fallback-image-\w+)(?:\s|$)/;
const SOURCES = ['data-tex', 'data-latex', 'data-math'];

/** Puts each formula as TeX between dollar signs, once, in place of all the ways in which the page has it. */
export function writeFormulas(elements: DomElement[]): void {
  const formulas = elements.filter(isFormula).filter((formula) => !nearest(formula.parentElement, isFormula));
  // From the end, since MathJax 2 puts the script, which is the best source, after the pictures of it.
  for (const formula of formulas.reverse()) {
    if (!formula.parentElement || (formula.localName !== 'script' && isUndisplayed(formula))) continue;
    if (formula.localName === 'script') removePictures(formula);
    const tex = collapseSpaces(withoutComments(texOf(formula)))
      .replace(/^\{\\(?:display|text)style (.*)\}$/, '$1')
      .trim();
    if (tex) replace(formula, isDisplayed(formula) ? ` $$${tex}$$ ` : `$${tex}$`);
  }
}

/** Once its line break is gone, a comment would run to the end of the formula. */
function withoutComments(tex: string): string {
  return tex.trim().includes('\n') ? tex.replace(/(?<!\\)%.*/g, '') : tex;
}

function isFormula(element: DomElement): boolean {
  switch (element.localName) {
    case 'math':
    case 'mjx-container':
      return true;
    case 'script':
      return attribute(element, 'type').startsWith('math/');
    case 'img':
      return FORMULA_IMAGE.test(attribute(element, 'class'));
    default:
      return TYPESET.test(attribute(element, 'class'));
  }
}

function removePictures(script: DomElement): void {
  for (let picture; (picture = script.previousElementSibling); picture.remove()) {
    const isAdjacent = picture.nextSibling === script || !textOf(picture.nextSibling);
    if (!isAdjacent || !/mathjax|mjx/i.test(attribute(picture, 'class'))) return;
  }
}

function texOf(formula: DomElement): string {
  if (formula.localName === 'script') {
    const source = formula.textContent.replace(/%\s?<!\[CDATA\[|%\s?\]\]>/g, '');
    return attribute(formula, 'type').startsWith('math/mml') ? texOfMarkup(source) : source;
  }
  const math = formula.localName === 'math' ? formula : formula.querySelector('math');
  if (math) return texOfMathml(math);
  const image = formula.localName === 'img' ? formula : formula.querySelector('img');
  const source = [formula, formula.firstElementChild, formula.parentElement]
    .map((element) => element && firstAttribute(element, SOURCES))
    .find(Boolean);
  if (source || image?.hasAttribute('alt')) {
    return source || attribute(image, 'alt').replace(/^\$\$?|\$\$?$/g, '');
  }
  if (formula.localName === 'mjx-container') return texOfMarkup(mathmlOfMathJax(formula));
  return attribute(formula, 'class').includes('katex') ? texOfKatex(formula) : '';
}

function texOfMarkup(mathml: string): string {
  const body = parseBody(mathml);
  mend(body);
  return select(body, 'math').slice(0, 1).map(texOfMathml).join('');
}

function texOfMathml(math: DomElement): string {
  const annotations = select(math, 'annotation, annotation-xml');
  const source = annotations.find(
    (one) => one.localName === 'annotation' && /tex$|^$/i.test(attribute(one, 'encoding')),
  );
  if (textOf(source ?? null)) return source!.textContent;
  // It may also be words to be spoken, or a note that there is no text.
  const alternative = attribute(math, 'alttext');
  if (/[\\^_=]/.test(alternative)) return alternative;
  for (const unseen of [...annotations, ...select(math, '*').filter(isUndisplayed)]) unseen.remove();
  return convert(math) || alternative || symbolsOf(math);
}

function convert(math: DomElement): string {
  try {
    return MathMLToLaTeX.convert(math.outerHTML);
  } catch {
    // Such as a fraction of three parts.
    return '';
  }
}

/** Spaces keep the numbers of a broken formula apart. */
function symbolsOf(element: DomElement): string {
  return element.firstElementChild ? Array.from(element.children, symbolsOf).join(' ') : element.textContent;
}

function isDisplayed(formula: DomElement): boolean {
  const hints = ['class', 'type'].map((name) => attribute(formula, name)).join(' ');
  return /display|-block/i.test(hints) || /^(?:block|true)$/.test(attribute(formula, 'display'));
}
