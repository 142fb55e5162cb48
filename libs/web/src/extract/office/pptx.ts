import { collapseSpaces } from '@world/common';
import type { Archive, Relations } from './archive';
import { paragraphText, readGraphic } from './graphics';
import { damaged } from './office-error';
import { shapeText, slideTable } from './slide-text';
import { tableOf } from './table';
import { child, childrenOf, descendants, prefixed, type Xml } from './xml';

/** The slides in the order in which they are shown, each under its number and title. */
export async function readPptx(archive: Archive, path: string): Promise<string> {
  const relations = await archive.relationsOf(path);
  const footers = new Set<string>();
  const slides: string[] = [];
  for (const entry of childrenOf(child(await archive.xml(path), 'sldIdLst'), 'sldId')) {
    const target = relations.get(prefixed(entry, 'id'))?.target;
    if (!target) throw damaged('a slide is missing');
    slides.push(await readSlide(archive, target, slides.length + 1, footers));
  }
  return slides.join('\n\n');
}

/** A footer is shown once, and then noted in `footers`. */
async function readSlide(
  archive: Archive,
  path: string,
  number: number,
  footers: Set<string>,
): Promise<string> {
  const slide = await archive.xml(path);
  const relations = await archive.relationsOf(path);
  let title = '';
  const blocks: string[] = [];
  for (const shape of shapesOf(child(slide, 'cSld', 'spTree'))) {
    const role = roleOf(shape);
    const text = await contentOf(shape, archive, relations);
    if (!title && (role === 'title' || role === 'ctrTitle')) title = collapseSpaces(text);
    else if (role === 'ftr' || role === 'dt') {
      if (!footers.has(text)) blocks.push(text);
      footers.add(text);
    } else if (role !== 'sldNum') blocks.push(text);
  }
  const hidden = /^(?:0|false)$/.test(slide.attributes.show ?? '') ? ' (hidden)' : '';
  const heading = `## Slide ${number}${hidden}${title && `: ${title}`}`;
  const remarks = [await notesOf(archive, relations), ...(await commentsOf(archive, relations))];
  return [heading, ...blocks, ...remarks].filter(Boolean).join('\n\n');
}

/** In their reading order, with those of each group in its place. */
function shapesOf(tree: Xml | undefined): Xml[] {
  return (tree?.children ?? []).flatMap((shape) => {
    if (shape.name === 'grpSp') return shapesOf(shape);
    return shape.name === 'AlternateContent' ? shapesOf(shape.children[0]) : [shape];
  });
}

/** The type of a placeholder. Nothing for a shape that was drawn by hand. */
function roleOf(shape: Xml): string | undefined {
  const placeholder = child(shape, 'nvSpPr', 'nvPr', 'ph');
  return placeholder && (placeholder.attributes.type ?? 'obj');
}

async function contentOf(shape: Xml, archive: Archive, relations: Relations): Promise<string> {
  if (shape.name === 'pic') {
    const description = collapseSpaces(child(shape, 'nvPicPr', 'cNvPr')?.attributes.descr ?? '');
    return description ? `[Picture: ${description}]` : '[Picture]';
  }
  const data = child(shape, 'graphic', 'graphicData');
  if (!data) return shapeText(child(shape, 'txBody'), relations, /^(?:body|obj)$/.test(roleOf(shape) ?? ''));
  const table = child(data, 'tbl');
  if (table) return slideTable(table, relations);
  const graphic = await readGraphic(data, archive, relations);
  return graphic ? `${graphic.caption}\n\n${tableOf(graphic.rows)}`.trim() : '[Embedded object]';
}

async function notesOf(archive: Archive, relations: Relations): Promise<string> {
  const [path] = relations.targetsOf('notesSlide');
  const notes = await archive.optionalXml(path);
  if (!path || !notes) return '';
  const notesRelations = await archive.relationsOf(path);
  const texts = shapesOf(child(notes, 'cSld', 'spTree'))
    .filter((shape) => (roleOf(shape) ?? 'body') === 'body')
    .map((shape) => shapeText(child(shape, 'txBody'), notesRelations));
  const text = texts.filter(Boolean).join('\n');
  return text && `Notes: ${text}`;
}

async function commentsOf(archive: Archive, relations: Relations): Promise<string[]> {
  const comments = await archive.optionalXml(relations.targetsOf('comments')[0]);
  // Since 2021 a comment holds paragraphs, and before that plain text.
  return descendants(comments, 'cm').map(
    (comment) => `Comment: ${collapseSpaces(child(comment, 'text')?.text ?? paragraphText(comment))}`,
  );
}
