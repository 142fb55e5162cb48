import { deflateSync } from 'node:zlib';
import { startHttpServer } from './http-server';

/** A loopback site. `serve(page)` gives the URL of a new page: a handler, or a body with its headers and status. */
export async function startSite() {
  const handlers = new Map();
  const server = await startHttpServer((request, response) => {
    const handle = handlers.get(request.path);
    return handle ? handle(response, request) : response.writeHead(404).end('Not here');
  });
  return {
    ...server,
    serve(page, headers = { 'content-type': 'text/html' }, status = 200) {
      const path = `/pages/${handlers.size}`;
      handlers.set(
        path,
        typeof page === 'function' ? page : (response) => response.writeHead(status, headers).end(page),
      );
      return server.url + path;
    },
  };
}

/** Numbered paragraphs of about 130 characters. */
export function paragraphs(count) {
  const sentence =
    'The ferry leaves at dawn, crosses the estuary, and ties up by the old mill before the market opens for the day.';
  return Array.from({ length: count }, (_, index) => `<p>Paragraph ${index + 1}. ${sentence}</p>`).join('\n');
}

/** A PDF with a page for each content stream, such as `pdfText('Hello')`. */
export const pdfOf = (...streams) => pdfWith({}, ...streams);

/**
 * The same with another `font`, more entries for the `catalog`, or `annotations` on each page. The pages are the objects
 * 4, 6 and so on, and `more` objects are numbered from 100.
 */
export function pdfWith(
  { font = '/Subtype/Type1/BaseFont/Helvetica', catalog = '', annotations = [], more = [] },
  ...streams
) {
  const annots = annotations.map((entries) => `<</Type/Annot${entries}>>`).join('');
  const pages = streams.flatMap((stream, index) => {
    const packed = deflateSync(stream, { level: 1 }).toString('latin1');
    return [
      `<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Resources<</Font<</F 3 0 R>>>>/Annots[${annots}]/Contents ${5 + 2 * index} 0 R>>`,
      `<</Length ${packed.length}/Filter/FlateDecode>>stream\n${packed}\nendstream`,
    ];
  });
  const objects = [
    `<</Type/Catalog/Pages 2 0 R${catalog}>>`,
    `<</Type/Pages/Count ${streams.length}/Kids[${streams.map((_, index) => `${4 + 2 * index} 0 R`).join(' ')}]>>`,
    `<</Type/Font${font}>>`,
    ...pages,
  ];
  const numbered = (objects, first) =>
    objects.map((object, index) => `${first + index} 0 obj\n${object}\nendobj\n`).join('');
  const body = numbered(objects, 1) + numbered(more, 100);
  return Buffer.from(`%PDF-1.4\n${body}trailer\n<</Root 1 0 R>>\n%%EOF`, 'latin1');
}

export const pdfText = (text, x = 50, y = 700) => `BT /F 12 Tf ${x} ${y} Td (${text}) Tj ET\n`;
