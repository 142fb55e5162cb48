import { collapseSpaces } from '@world/common';
import mammoth from 'mammoth';
import { toMarkdown } from '../markdown';
import { parseBody, select } from '../dom';
import { tidyInlineText } from '../elements/inline-text';
import type { Archive, Relations } from './archive';
import { DEEPEST_HEADING, LABELLED, paragraph, Simplifier } from './docx-simplify';
import { ParagraphStyles } from './docx-styles';
import { type Graphic, readGraphic } from './graphics';
import { damaged } from './office-error';
import { child, descendants, element, type Handlers, toXml, type Xml } from './xml';

const WORD_NAMESPACE = 'http://schemas.openxmlformats.org/wordprocessingml/2006/main';
const RELATIONS_NAMESPACE = 'http://schemas.openxmlformats.org/package/2006/relationships';

const STYLE_MAP = [
  ...Array.from({ length: DEEPEST_HEADING }, (_, index) => `p.Heading${index + 1} => h${index + 1}:fresh`),
  ...Array.from({ length: 9 }, (_, level) => `p.Item${level} => ${'ul > li > '.repeat(level)}ul > li:fresh`),
  'comment-reference => span',
];

/** Formatting, which is most of what a document holds. It is dropped while the XML is parsed. */
const UNUSED: Handlers = Object.fromEntries(
  'rFonts sz szCs bCs iCs lang color shd spacing ind jc tabs proofErr tcW tcBorders tcMar tblPr tblGrid pPrChange rPrChange'
    .split(' ')
    .map((name) => [name, () => {}]),
);

/** The body, then headers and footers, notes and comments. Tracked changes count as accepted. */
export async function readDocx(archive: Archive, path: string): Promise<string> {
  const html = await toHtml(await simplifiedParts(archive, path));
  const body = parseBody(adjusted(html));
  tidyInlineText(select(body, 'sup, sub'));
  return toMarkdown(body, 'about:blank').replaceAll(`- ${LABELLED}`, '').replaceAll(LABELLED, '');
}

/** The XML for mammoth, by the paths at which it looks first. */
async function simplifiedParts(archive: Archive, path: string): Promise<Map<string, string>> {
  const relations = await archive.relationsOf(path);
  const related = (type: string) => archive.optionalXml(relations.targetsOf(type)[0], UNUSED);
  const styles = new ParagraphStyles(await related('styles'), await related('numbering'));
  const simplified = async (path: string): Promise<[Xml, Relations]> => {
    const [root, relations] = [await archive.xml(path, UNUSED), await archive.relationsOf(path)];
    const graphics = new Map<Xml, Graphic | undefined>();
    for (const data of descendants(root, 'graphicData')) {
      graphics.set(data, await readGraphic(data, archive, relations));
    }
    return [{ ...root, children: new Simplifier(styles, graphics).contentOf(root) }, relations];
  };

  const parts = new Map<string, string>();
  const add = (name: string, [root, relations]: [Xml, Relations]) => {
    const links = [...relations].map(([Id = '', { target }]) =>
      element('Relationship', { Id, Target: target }),
    );
    parts.set(
      `word/${name}.xml`,
      toXml({ ...root, attributes: { 'xmlns:w': WORD_NAMESPACE, ...root.attributes } }),
    );
    parts.set(
      `word/_rels/${name}.xml.rels`,
      toXml(element('Relationships', { xmlns: RELATIONS_NAMESPACE }, links)),
    );
  };

  const margins = new Set<string>();
  for (const [type, label] of [
    ['header', 'Page header'],
    ['footer', 'Page footer'],
  ] as const) {
    for (const target of relations.targetsOf(type).filter((target) => archive.has(target))) {
      const text = collapseSpaces(plainText((await simplified(target))[0]));
      // A page number alone says nothing.
      if (/\p{L}/u.test(text)) margins.add(`${label}: ${text}`);
    }
  }
  const document = await simplified(path);
  for (const text of margins) child(document[0], 'body')?.children.push(paragraph(text));
  add('document', document);
  for (const type of ['footnotes', 'endnotes', 'comments']) {
    const [target] = relations.targetsOf(type);
    if (target && archive.has(target)) add(type, await simplified(target));
  }
  return parts;
}

function plainText({ name, text, children }: Xml): string {
  return name === 't' ? text : children.map(plainText).join('') + (/^(?:p|tab|br)$/.test(name) ? ' ' : '');
}

async function toHtml(parts: Map<string, string>): Promise<string> {
  // Given `file`, mammoth unpacks nothing itself. Its types do not list that input.
  const file = {
    exists: (path: string) => parts.has(path),
    read: (path: string) => Promise.resolve(parts.get(path)),
  };
  const input = { file } as unknown as Parameters<typeof mammoth.convertToHtml>[0];
  try {
    return (await mammoth.convertToHtml(input, { styleMap: STYLE_MAP, includeDefaultStyleMap: false })).value;
  } catch {
    throw damaged('its text is not laid out as Word writes it');
  }
}

/** Mammoth escapes all text, so these patterns meet only its own tags. */
function adjusted(html: string): string {
  return (
    html
      .replace(/ ?<a href="#\w+-ref-[^"]*">↑<\/a>/g, '')
      .replace(/<input type="checkbox"( checked="checked")? \/>/g, (_, checked) => (checked ? '[x]' : '[ ]'))
      .replace(/<ol>(?=<li id="(?:foot|end)note)/, '<h2>Notes</h2><ol>')
      .replace('<dl>', '<h2>Comments</h2><dl>')
      // A header cell marks a table as one of data, even if its cells hold lists or several paragraphs.
      .replace(/<table><tr><td([^>]*)>((?:(?!<\/?t[dh]\b).)*)<\/td>(?=<td)/gs, '<table><tr><th$1>$2</th>')
  );
}
