import type { Download, DownloadOptions, StreamOptions } from './download.types';
import { parseWebUrl } from './web-url';

/** Fetches a public http(s) address. Fails with a `WebError`, or with the signal's reason. */
export async function download(address: string, options: DownloadOptions): Promise<Download> {
  const url = parseWebUrl(address);
  const { guardedGet } = await import('./guarded-get.js');
  return guardedGet(url, options);
}

/** The same, piece by piece and exactly as the server keeps the file. It fails if the transfer is cut off. */
export async function* downloadStream(address: string, options: StreamOptions): AsyncGenerator<Buffer> {
  const url = parseWebUrl(address);
  const { guardedStream } = await import('./guarded-get.js');
  yield* guardedStream(url, options);
}
