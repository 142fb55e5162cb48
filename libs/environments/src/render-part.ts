import type { Bytes } from '@world/sdk';
import type { Download } from '@world/web';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';

/** The hidden command with which `web open` has a worker of the browser render a page. */
export const RENDER = { queue: 'browser.render', action: 'render' };

/** A rendered page travels as its address on one line, and then its HTML. */
export function packPage({ url, bytes }: Download): Bytes {
  return [Buffer.from(`${url}\n`), bytes];
}

export async function unpackPage(packed: Bytes): Promise<Download> {
  const all = await buffer(Readable.from(packed));
  const end = all.indexOf('\n');
  return {
    url: all.toString('utf8', 0, end),
    contentType: 'text/html; charset=utf-8',
    bytes: all.subarray(end + 1),
  };
}
