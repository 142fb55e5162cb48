import { posix } from 'node:path';

const TEXT = 'text/plain; charset=utf-8';
/** What a browser may show, since it cannot hold a script. */
const SHOWN: Record<string, string> = {
  '.png': 'image/png',
  '.jpg': 'image/jpeg',
  '.jpeg': 'image/jpeg',
  '.gif': 'image/gif',
  '.webp': 'image/webp',
  '.txt': TEXT,
  '.md': TEXT,
  '.log': TEXT,
};
/** Pages, SVG, scripts and style sheets never get their own type, so that no page can load them as such. */
const SAVED: Record<string, string> = {
  '.csv': 'text/csv',
  '.json': 'application/json',
  '.pdf': 'application/pdf',
  '.zip': 'application/zip',
};

/** The headers for a file that an agent made, under which it can do nothing on the gateway's origin. */
export function fileHeaders(name: string): Record<string, string> {
  const extension = posix.extname(name).toLowerCase();
  const shownAs = SHOWN[extension];
  return {
    'content-type': shownAs ?? SAVED[extension] ?? 'application/octet-stream',
    'content-disposition': `${shownAs ? 'inline' : 'attachment'}; ${nameParameters(name)}`,
    'content-security-policy': "sandbox; default-src 'none'; img-src 'self'; style-src 'unsafe-inline'",
    'x-content-type-options': 'nosniff',
  };
}

/** The same for a file that is always saved, and never shown. */
export function attachmentHeaders(name: string): Record<string, string> {
  return { ...fileHeaders(name), 'content-disposition': `attachment; ${nameParameters(name)}` };
}

/** As RFC 6266 has it: in plain ASCII for old clients, and then in full. */
function nameParameters(name: string): string {
  // These include the right-to-left marks, which can disguise an extension.
  const visible = name.replace(/[\p{C}\\]/gu, '_');
  const escaped = encodeURIComponent(visible).replace(
    /['()*]/g,
    (mark) => `%${mark.charCodeAt(0).toString(16)}`,
  );
  return `filename="${visible.replace(/[^\w .()+,-]/g, '_')}"; filename*=UTF-8''${escaped}`;
}
