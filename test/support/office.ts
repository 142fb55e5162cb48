import { zipSync } from 'fflate';

const OFFICE = 'http://schemas.openxmlformats.org/officeDocument/2006';
const NAMESPACES = Object.entries({
  w: 'http://schemas.openxmlformats.org/wordprocessingml/2006/main',
  a: 'http://schemas.openxmlformats.org/drawingml/2006/main',
  p: 'http://schemas.openxmlformats.org/presentationml/2006/main',
  mc: 'http://schemas.openxmlformats.org/markup-compatibility/2006',
  m: `${OFFICE}/math`,
  r: `${OFFICE}/relationships`,
})
  .map(([prefix, address]) => `xmlns:${prefix}="${address}"`)
  .join(' ');

/** An archive of texts or bytes, by their paths. */
export function zipOf(files, level = 1) {
  const entries = Object.entries(files).map(([path, content]) => [
    path,
    new Uint8Array(Buffer.from(content)),
  ]);
  return Buffer.from(zipSync(Object.fromEntries(entries), { level }));
}

export const part = (tag, content, attributes = '') =>
  `<${tag} ${NAMESPACES} ${attributes}>${content}</${tag}>`;

/** A part with those that it refers to. `related` gives each by its type, as XML or, for a `hyperlink`, an address. */
function withRelations(folder, name, xml, related, more = []) {
  const files = { [`${folder}/${name}.xml`]: xml };
  const relations = [...more];
  for (const [type, content] of Object.entries(related)) {
    if (type !== 'hyperlink') files[`${folder}/${name}-${type}.xml`] = content;
    relations.push([type, type, type === 'hyperlink' ? content : `${name}-${type}.xml`]);
  }
  return { ...files, [`${folder}/_rels/${name}.xml.rels`]: relationsOf(relations) };
}

function relationsOf(relations) {
  const each = ([id, type, target]) =>
    `<Relationship Id="${id}" Type="${OFFICE}/relationships/${type}" Target="${target}"${type === 'hyperlink' ? ' TargetMode="External"' : ''}/>`;
  return `<Relationships>${relations.map(each).join('')}</Relationships>`;
}

const officeFile = (main, files, level) =>
  zipOf({ '_rels/.rels': relationsOf([['main', 'officeDocument', main]]), ...files }, level);

export const wordRun = (text, format = '') => `<w:r><w:rPr>${format}</w:rPr><w:t>${text}</w:t></w:r>`;
export const wordParagraph = (text, settings = '') => `<w:p><w:pPr>${settings}</w:pPr>${wordRun(text)}</w:p>`;

/** The id of each related part is its type. */
export function docxOf(body, related = {}, level = 1) {
  const document = part('w:document', `<w:body>${body}</w:body>`);
  return officeFile('word/document.xml', withRelations('word', 'document', document, related), level);
}

/** Rows of texts, numbers, `null` for no cell, and `{ attributes, xml }` for any other cell. */
export function sheetRows(rows) {
  const cell = (value, place) => {
    if (value === null) return '';
    if (typeof value === 'string') return `<c r="${place}" t="inlineStr"><is><t>${value}</t></is></c>`;
    return `<c r="${place}" ${value.attributes ?? ''}>${value.xml ?? `<v>${value}</v>`}</c>`;
  };
  const row = (values, index) =>
    `<row r="${index + 1}">${values.map((value, column) => cell(value, `${'ABCDEFGH'[column]}${index + 1}`)).join('')}</row>`;
  return `<sheetData>${rows.map(row).join('')}</sheetData>`;
}

/** Each sheet is its XML, or `{ xml, name, state, related }`. */
export function xlsxOf(sheets, { settings = '', ...related } = {}) {
  const all = sheets.map((sheet) => (typeof sheet === 'string' ? { xml: sheet } : sheet));
  const list = all.map(
    ({ name = 'Sheet', state = 'visible' }, index) =>
      `<sheet name="${name}" state="${state}" r:id="s${index}"/>`,
  );
  const workbook = part('workbook', `${settings}<sheets>${list.join('')}</sheets>`);
  const relations = all.map((_, index) => [`s${index}`, 'worksheet', `/xl/sheets/${index}.xml`]);
  const files = all.map(({ xml, related = {} }, index) =>
    withRelations('xl/sheets', index, part('worksheet', xml), related),
  );
  return officeFile(
    'xl/workbook.xml',
    Object.assign(withRelations('xl', 'workbook', workbook, related, relations), ...files),
  );
}

/** `role` makes it a placeholder. Each paragraph is a text, or its XML. */
export function slideShape(role, ...paragraphs) {
  const each = (text) =>
    text.startsWith('<') ? `<a:p>${text}</a:p>` : `<a:p><a:r><a:t>${text}</a:t></a:r></a:p>`;
  const placeholder = role ? `<p:ph type="${role}"/>` : '';
  return `<p:sp><p:nvSpPr><p:nvPr>${placeholder}</p:nvPr></p:nvSpPr><p:txBody>${paragraphs.map(each).join('')}</p:txBody></p:sp>`;
}

export const shapeTree = (shapes) => `<p:cSld><p:spTree>${shapes}</p:spTree></p:cSld>`;

/** Each slide is `{ shapes, attributes, related }`. Their files are numbered backwards, as if they had been moved. */
export function pptxOf(...slides) {
  const nameOf = (index) => `slide${slides.length - index}`;
  const list = slides.map((_, index) => `<p:sldId id="${256 + index}" r:id="s${index}"/>`).join('');
  const relations = slides.map((_, index) => [`s${index}`, 'slide', `slides/${nameOf(index)}.xml`]).reverse();
  const main = withRelations(
    'ppt',
    'presentation',
    part('p:presentation', `<p:sldIdLst>${list}</p:sldIdLst>`),
    {},
    relations,
  );
  const files = slides.map(({ shapes, attributes, related = {} }, index) =>
    withRelations('ppt/slides', nameOf(index), part('p:sld', shapeTree(shapes), attributes), related),
  );
  return officeFile('ppt/presentation.xml', Object.assign(main, ...files));
}

/** The signature of a compound file, and the names of its streams. */
export function compoundFileOf(...streams) {
  const names = streams.map((name) => Buffer.from(name.padEnd(64, '\0'), 'utf16le'));
  return Buffer.concat([Buffer.from('d0cf11e0a1b11ae1'.padEnd(1024, '0'), 'hex'), ...names]);
}
