import type { CommandInput, Result } from '@world/sdk';
import type { DraftContent } from '@world/store';
import { parseWebUrl } from '@world/web';
import { beforeSending, IMAGE_FAILED } from '../before-sending';
import type { Pictures } from '../pictures';
import { checkLength } from '../post-length';
import { checkPostId, postIdIn } from '../references';
import type { Twitter } from '../twitter';
import type { TwitterCommand } from './twitter-command';

/** How a post is written, whether it is sent now or kept as a draft. */
export const COMPOSING = {
  text: { name: 'text' },
  flags: {
    reply_to: { summary: 'The id or URL of the post to answer' },
    media_url: { summary: 'The URL of an image to attach' },
  },
  validate: ({ text, flags: { reply_to, media_url } }) =>
    checkLength(text) ??
    (reply_to === undefined ? undefined : checkPostId(reply_to, '--reply_to')) ??
    (media_url === undefined ? undefined : checkMediaUrl(media_url)),
} satisfies Partial<TwitterCommand>;

export function postCommand(pictures: Pictures): TwitterCommand {
  return {
    name: 'post',
    synonyms: ['tweet', 'publish', 'post_tweet'],
    summary: 'Publish a post of up to 280 characters',
    details:
      'A URL counts 23 characters, and an emoji 2. If the image cannot be attached, nothing is posted.',
    ...COMPOSING,
    example: 'twitter post "The ferry runs at noon" --reply_to 4021',
    effect: 'risky',
    oncePerDay: true,
    verifyWith: 'twitter profile',
    run: (twitter, input, { signal }) => publish(twitter, contentOf(input), pictures, signal),
  };
}

export function contentOf({ text, flags }: CommandInput): DraftContent {
  return { text, replyTo: flags.reply_to && postIdIn(flags.reply_to), mediaUrl: flags.media_url };
}

export async function publish(
  twitter: Twitter,
  { text, replyTo, mediaUrl }: DraftContent,
  pictures: Pictures,
  signal: AbortSignal,
): Promise<Result> {
  const picture = mediaUrl ? await beforeSending(pictures.fetch(mediaUrl, signal), IMAGE_FAILED) : undefined;
  return posted(await twitter.post({ text, replyTo, picture }));
}

export function posted(id: string): Result {
  return { output: `Posted as ${id}.`, hints: [`twitter get ${id}`] };
}

function checkMediaUrl(address: string): string | undefined {
  try {
    parseWebUrl(address);
    return undefined;
  } catch (error) {
    return `--media_url: ${(error as Error).message}`;
  }
}
