import { dirname } from 'node:path';
import type { Extraction, Unreadable } from '../extraction';
import { printable } from '../printable';
import { addAnnotations, type Annotation, type Piece } from './annotations';
import { mendFonts } from './mend-fonts';
import { PageText } from './page-text';

const OPTIONS = {
  verbosity: 0,
  isEvalSupported: false,
  // Japanese, Chinese and Korean fonts often name one of Adobe's character maps, which unpdf does not carry.
  cMapUrl: `${dirname(require.resolve('pdf.js-extract'))}/cmaps/`,
  cMapPacked: true,
};
const LISTED_RANGES = 20;
/** Fonts give these for ordinary characters: the radicals of dictionaries, and punctuation turned for vertical lines. */
const LOOKALIKES = /[\u2f00-\u2fd5\ufe10-\ufe19\ufe30-\ufe48]/g;

/** A page, a way to show it, and that way's numbers. */
type Destination = [page: { num: number } | number | null, view?: { name: string }, ...(number | null)[]];

interface Bookmark {
  title: string;
  dest: Destination | string | null;
  items: Bookmark[];
}

/** The little of PDF.js that is used here. Its own types need those of the DOM. */
interface Pdf {
  numPages: number;
  getPage(number: number): Promise<{
    ref: { num: number } | null;
    getTextContent(): Promise<{
      items: { str: string; transform: number[]; width: number; hasEOL: boolean }[];
    }>;
    getAnnotations(): Promise<Annotation[]>;
  }>;
  getOutline(): Promise<Bookmark[] | null>;
  getDestinations(): Promise<Record<string, Destination>>;
  destroy(): Promise<void>;
}

export async function extractPdf(bytes: Uint8Array): Promise<Extraction | Unreadable> {
  // Later releases of unpdf need Node 22.
  const { getDocumentProxy, getResolvedPDFJS } = await import('unpdf');
  // Loaded here, so that a failure to load is not taken for a damaged file.
  await getResolvedPDFJS();
  const copy = new Uint8Array(bytes);
  mendFonts(Buffer.from(copy.buffer));
  try {
    const pdf = (await getDocumentProxy(copy, OPTIONS)) as Pdf;
    return await readPdf(pdf).finally(() => pdf.destroy());
  } catch (error) {
    const isLocked = (error as Error).name === 'PasswordException';
    return { problem: isLocked ? 'The PDF needs a password.' : 'The PDF is damaged and cannot be read.' };
  }
}

async function readPdf(pdf: Pdf): Promise<Extraction | Unreadable> {
  const pages: PageText[] = [];
  const byObject = new Map<number | undefined, PageText>();
  let hasAnyText = false;
  for (let number = 1; number <= pdf.numPages; number++) {
    const page = await pdf.getPage(number);
    const pieces = (await page.getTextContent()).items.map(
      ({ str, transform: [, , , , x = 0, y = 0], width, hasEOL }): Piece => ({
        text: str.replace(LOOKALIKES, (form) => form.normalize('NFKC')),
        x,
        y,
        width,
        endsLine: hasEOL,
      }),
    );
    const moreLines = addAnnotations(pieces, await page.getAnnotations());
    const text = new PageText(pieces, moreLines);
    text.addAnchor(`page=${number}`);
    hasAnyText ||= text.hasText || moreLines.length > 0;
    pages.push(text);
    byObject.set(page.ref?.num, text);
  }
  if (!hasAnyText) return { problem: 'The PDF has no text. It may be a scan.' };

  const pageOf = ([page]: Destination) =>
    typeof page === 'number' ? pages[page] : page && byObject.get(page.num);
  // A file whose pages can be read is not refused for a broken list of destinations.
  const named = new Map(Object.entries(await pdf.getDestinations().catch(() => ({}))));
  for (const [name, destination] of named) pageOf(destination)?.addAnchor(name, topOf(destination));

  let hasHeadings = false;
  for (const { title, dest, level } of flatten((await pdf.getOutline()) ?? [])) {
    const destination = typeof dest === 'string' ? named.get(dest) : dest;
    const page = destination && pageOf(destination);
    if (!page || !title.trim()) continue;
    page.addHeading(title, level, topOf(destination));
    hasHeadings = true;
  }
  return joined(pages, hasHeadings);
}

function* flatten(bookmarks: Bookmark[], level = 1): Generator<Bookmark & { level: number }> {
  for (const bookmark of bookmarks) {
    yield { ...bookmark, level };
    yield* flatten(bookmark.items, level + 1);
  }
}

function topOf([, view, first, second, , fourth]: Destination): number | undefined {
  return { XYZ: second, FitH: first, FitBH: first, FitR: fourth }[view?.name ?? ''] ?? undefined;
}

function joined(pages: PageText[], isMarkdown: boolean): Extraction {
  const anchors = new Map<string, number>();
  let text = noteOnEmptyPages(pages);
  let waiting: string[] = [];
  for (const page of pages) {
    let gap = '\n\n';
    for (const line of page.render(isMarkdown)) {
      for (const name of line.anchors) waiting.push(name);
      if (!line.text) continue;
      text += text && gap;
      for (const name of waiting) anchors.set(name, text.length);
      text += printable(line.text);
      [gap, waiting] = ['\n', []];
    }
  }
  for (const name of waiting) anchors.set(name, text.length);
  return { text, anchors, isMarkdown };
}

function noteOnEmptyPages(pages: PageText[]): string {
  const ranges: string[] = [];
  let first = 0;
  pages.forEach(({ hasText }, index) => {
    if (hasText) first = index + 1;
    else if (pages[index + 1]?.hasText ?? true) {
      ranges.push(first === index ? `${index + 1}` : `${first + 1}-${index + 1}`);
    }
  });
  if (ranges.length === 0) return '';
  const list = ranges.slice(0, LISTED_RANGES).join(', ') + (ranges.length > LISTED_RANGES ? ' and more' : '');
  return /^\d+$/.test(list)
    ? `[Page ${list} of the PDF has no text. It may be a scan, or blank.]`
    : `[Pages ${list} of the PDF have no text. They may be scans, or blank.]`;
}
