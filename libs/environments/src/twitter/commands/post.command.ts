import type { CommandInput } from '@world/sdk';
import type { DraftContent } from '@world/store';
import { parseWebUrl } from '@world/web';
import { checkLength } from '../../post-length';
import type { Publisher } from '../publisher';
import { checkPostId, postIdIn } from '../references';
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

export function postCommand(publisher: Publisher): TwitterCommand {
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
    run: (twitter, input, caller) => publisher.publish(twitter, contentOf(input), caller),
  };
}

export function contentOf({ text, flags }: CommandInput): DraftContent {
  return { text, replyTo: flags.reply_to && postIdIn(flags.reply_to), mediaUrl: flags.media_url };
}

function checkMediaUrl(address: string): string | undefined {
  try {
    parseWebUrl(address);
    return undefined;
  } catch (error) {
    return `--media_url: ${(error as Error).message}`;
  }
}
