import { isAscii } from 'node:buffer';
import type { IncomingMessage } from 'node:http';
import { StringDecoder } from 'node:string_decoder';
import { ApiError } from './api-error';

const LIMIT_BYTES = 16 * 1024 * 1024;

/** Reads a body as JSON, whatever its content type says. An empty one is `{}`. */
export async function readJson(request: IncomingMessage): Promise<unknown> {
  const text = await readText(request);
  try {
    return JSON.parse((text.startsWith('\uFEFF') ? text.slice(1) : text) || '{}');
  } catch (error) {
    throw new ApiError(
      400,
      'invalid_json',
      `The request body is not valid JSON: ${(error as Error).message}`,
    );
  }
}

/** Past the limit the rest is read and dropped: closing on a client that is still sending would cost it the answer. */
function readText(request: IncomingMessage): Promise<string> {
  return new Promise((resolve, reject) => {
    const refuse = () =>
      reject(new ApiError(413, 'body_too_large', 'The request body is over the limit of 16 MB.'));
    const abandon = () => reject(new ApiError(400, 'body_cut_off', 'The request ended before its body did.'));
    if (Number(request.headers['content-length']) > LIMIT_BYTES) return refuse();
    if (request.destroyed) return abandon();

    let [text, bytes] = ['', 0];
    let decoder: StringDecoder | undefined;
    request.on('data', (chunk: Buffer) => {
      if (bytes > LIMIT_BYTES) return;
      // Plain ASCII, which most histories are, needs no decoding.
      if (!decoder && !isAscii(chunk)) {
        decoder = new StringDecoder(chunk[0] === 0xff && chunk[1] === 0xfe ? 'utf16le' : 'utf8');
      }
      text += decoder?.write(chunk) ?? chunk.toString('latin1');
      if ((bytes += chunk.length) > LIMIT_BYTES) refuse();
    });
    request.on('error', abandon).on('end', () => {
      resolve(text);
      // The request outlives its reply on a kept connection, and must not keep a long history alive.
      text = '';
    });
  });
}
