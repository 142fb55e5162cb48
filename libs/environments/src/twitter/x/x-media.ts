import { MB, sleep } from '@world/common';
import { CommandError } from '@world/sdk';
import type { Image } from '@world/store';
import { z } from 'zod';
import { Id } from '../v2-shapes';
import type { XApi } from './x-api';

const SEGMENT_BYTES = 4 * MB;
const MOST_WAIT_SECONDS = 20;

const Media = z.object({ id: Id });
const Progress = z.object({
  processing_info: z.object({ state: z.string(), check_after_secs: z.number().optional() }).optional(),
});

/** Gives the media id to post. A GIF keeps moving only as a `tweet_gif`, which X takes in segments. */
export async function upload(api: XApi, image: Image, signal: AbortSignal): Promise<string> {
  if (image.type === 'image/gif') return uploadInSegments(api, image, signal);
  const body = formOf(image, { media_category: 'tweet_image' });
  return (await api.data(Media, { method: 'POST', path: 'media/upload', body, signal })).id;
}

async function uploadInSegments(api: XApi, { type, bytes }: Image, signal: AbortSignal): Promise<string> {
  const step = (path: string, body?: object) => ({
    method: 'POST' as const,
    path: `media/upload/${path}`,
    body,
    signal,
  });
  const { id } = await api.data(
    Media,
    step('initialize', { media_type: type, total_bytes: bytes.length, media_category: 'tweet_gif' }),
  );
  for (let index = 0; index * SEGMENT_BYTES < bytes.length; index++) {
    const segment = { type, bytes: bytes.subarray(index * SEGMENT_BYTES, (index + 1) * SEGMENT_BYTES) };
    await api.call(step(`${id}/append`, formOf(segment, { segment_index: String(index) })));
  }

  const status = { path: 'media/upload', query: { command: 'STATUS', media_id: id }, signal };
  const deadline = Date.now() + MOST_WAIT_SECONDS * 1000;
  let { processing_info: progress } = await api.data(Progress, step(`${id}/finalize`));
  while (progress && progress.state !== 'succeeded') {
    const waitMs = (progress.check_after_secs ?? 1) * 1000;
    if (progress.state === 'failed' || Date.now() + waitMs > deadline) {
      throw new CommandError('X failed to process the GIF, or took too long. Try a smaller one.');
    }
    await sleep(waitMs, signal);
    ({ processing_info: progress } = await api.data(Progress, status));
  }
  return id;
}

function formOf({ type, bytes }: Image, fields: Record<string, string>): FormData {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) form.set(name, value);
  form.set('media', new Blob([bytes], { type }), type.replace('/', '.'));
  return form;
}
