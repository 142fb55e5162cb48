import { decodeUnicode, unicodeDecoderFor } from '@world/common';
import { createParser } from 'eventsource-parser';
import type { Dispatcher } from 'undici';
import { ConnectionFailure } from './failures';

/** How long a stream may stay open after its last event, so that its connection can be used again. */
const LINGER_MS = 1000;

/** The part of a `Response` that the SDKs use. Its body is no web stream, since those are costly to make. */
export class HostResponse {
  readonly status: number;
  readonly ok: boolean;
  readonly headers: Map<string, string>;

  constructor(private readonly reply: Dispatcher.ResponseData) {
    this.status = reply.statusCode;
    this.ok = reply.statusCode < 300;
    this.headers = new Map(Object.entries(reply.headers).map(([name, value]) => [name, String(value)]));
  }

  async text(): Promise<string> {
    try {
      return decodeUnicode(await this.reply.body.bytes());
    } catch (error) {
      throw new ConnectionFailure(error);
    }
  }

  /**
   * Hands over the data of each server-sent event, until `take` says that it was the last. The SDKs' own readers cost
   * more CPU, and trip over hosts that send empty or unnamed events, or stay open after the last.
   */
  readEvents(take: (data: string) => boolean): Promise<void> {
    const { body } = this.reply;
    let decoder: ReturnType<typeof unicodeDecoderFor> | undefined;
    let isOver = false;
    const parser = createParser({ onEvent: ({ data }) => (isOver ||= data !== '' && take(data)) });
    return new Promise((resolve, reject: (error: Error) => void) => {
      const feed = (text: string) => {
        if (isOver) return;
        try {
          parser.feed(text);
        } catch (error) {
          reject(error as Error);
          body.destroy();
        }
        if (!isOver) return;
        resolve();
        const linger = setTimeout(() => body.destroy(), LINGER_MS).unref();
        body.once('close', () => clearTimeout(linger));
      };
      body
        .on('data', (chunk: Buffer) =>
          feed((decoder ??= unicodeDecoderFor(chunk)).decode(chunk, { stream: true })),
        )
        .on('error', (error) => reject(new ConnectionFailure(error)))
        // Some hosts leave out the blank line after their last event.
        .on('end', () => resolve(feed('\n\n')));
    });
  }
}
