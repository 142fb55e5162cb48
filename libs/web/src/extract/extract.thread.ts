import { decodeText, isJson } from '@world/common';
import { tooLarge } from '../limits';
import type { Extraction, Unreadable } from './extraction';
import { extractHtml } from './html';
import { feedRootOf, isBinary, isCompoundFile, isPdf, isZip } from './kinds';
import { printable } from './printable';

export interface Resource {
  url: string;
  contentType: string;
  bytes: Uint8Array;
  /** Asks for everything visible, with no main content chosen. */
  all?: boolean;
  /** Leaves a text file as it is, and refuses to parse any other that is larger than this. */
  exact?: { maxParsedBytes: number };
}

const HTML_DOCUMENT =
  /^\s*(?:<\?xml[^>]*>\s*|<!--(?:(?!-->).)*-->\s*)*<(?:!doctype\s+html|html|head|body)[\s>]/is;
const HTML_FRAGMENT = /^\s*<(?:title|meta|script|h1|p|div|main|article|table|ul|a)[\s>]/i;
const ANY_MARKUP = /<\/?[a-z][a-z\d-]*[\s/>]|&#?\w+;/i;

/** Reads a page by what it holds, since extensions and content types are often wrong. */
export default async function extract(resource: Resource): Promise<Extraction | Unreadable> {
  const outcome = await extractByKind(resource);
  if ('problem' in outcome || outcome.isExact) return outcome;
  return { ...outcome, text: printable(outcome.text) };
}

async function extractByKind({
  url,
  contentType,
  bytes,
  all,
  exact,
}: Resource): Promise<Extraction | Unreadable> {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const refusal =
    exact && bytes.length > exact.maxParsedBytes
      ? { problem: tooLarge(exact.maxParsedBytes).message }
      : undefined;
  // The readers of documents load when they are first needed, so that a page does not wait for them.
  if (isPdf(buffer)) return refusal ?? (await import('./pdf/pdf.js')).extractPdf(bytes);
  if (isZip(buffer) || isCompoundFile(buffer)) {
    const { extractOffice } = await import('./office/office.js');
    return refusal ?? (await extractOffice(buffer)) ?? binary(contentType, bytes);
  }

  let text: string;
  try {
    text = decodeText(buffer, contentType);
  } catch {
    return { problem: 'The page is in a character encoding that browsers no longer read.' };
  }
  if (isBinary(text)) return binary(contentType, bytes);
  const feedRoot = feedRootOf(text);
  if (feedRoot) {
    // Whatever the server calls it, it is XML, and may declare its encoding.
    const xml = decodeText(buffer, `application/xml; ${contentType}`);
    if (exact) return { text: xml, isExact: true };
    return (await import('./feed.js')).extractFeed(xml, feedRoot, url, all) ?? { text: xml };
  }
  if (isHtml(text, contentType)) return refusal ?? extractHtml(text, url, all);
  return exact ? { text, isExact: true } : { text };
}

function binary(contentType: string, bytes: Uint8Array): Unreadable {
  const type = /^[\w.+-]{1,20}\/[\w.+-]{1,80}/.exec(contentType)?.[0] ?? 'unknown type';
  return {
    problem: `That is a binary file (${type}, ${bytes.length} bytes). HTML, PDF, DOCX, XLSX, PPTX, feeds, JSON and text can be read.`,
    code: 'binary',
  };
}

function isHtml(text: string, contentType: string): boolean {
  if (HTML_DOCUMENT.test(text.slice(0, 4096))) return true;
  if (/html/i.test(contentType)) return ANY_MARKUP.test(text) && !isJson(text);
  // A README may open with a tag, so a fragment counts only when the server does not call it text.
  return !/text|json|xml/i.test(contentType) && HTML_FRAGMENT.test(text);
}
