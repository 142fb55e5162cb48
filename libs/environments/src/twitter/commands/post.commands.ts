import type { CommandInput } from '@world/sdk';
import type { DraftContent } from '@world/store';
import { checkUrl } from '../../check-url';
import { checkLength } from '../../post-length';
import { splitKeyed } from '../../split-keyed';
import { isPath } from '../media-path';
import type { Publisher } from '../publisher';
import { checkPostId, postIdIn } from '../references';
import { identityOf, type WorkspacePictures } from '../workspace-pictures';
import type { TwitterCommand } from './twitter-command';

/** As long as the post's job, and so well past the day that an approval may take. */
const PICTURE_DAYS = 7;

/** How a post is written, whether it is sent now or kept as a draft. */
export const COMPOSING = {
  text: { name: 'text' },
  flags: {
    reply_to: { summary: 'The id or URL of the post to answer' },
    media_url: { summary: 'An image to attach: its URL, or its path in your workspace' },
  },
  validate: ({ text, flags: { reply_to, media_url } }) =>
    checkLength(text) ??
    (reply_to === undefined ? undefined : checkPostId(reply_to, '--reply_to')) ??
    (media_url === undefined || isPath(media_url) ? undefined : checkMediaUrl(media_url)),
} satisfies Partial<TwitterCommand>;

export function postCommands(publisher: Publisher, pictures: WorkspacePictures): TwitterCommand[] {
  const post = {
    name: 'post',
    synonyms: ['tweet', 'publish', 'post_tweet'],
    summary: 'Publish a post of up to 280 characters',
    details:
      'A URL counts 23 characters, and an emoji 2. If the image cannot be attached, nothing is posted.',
    ...COMPOSING,
    ...pictures.hooks(PICTURE_DAYS),
    picture: ({ flags }) => publisher.pictureOf(flags.media_url),
    example: 'twitter post "The ferry runs at noon" --reply_to 4021',
    effect: 'risky',
    oncePerDay: true,
    verifyWith: 'twitter profile',
    sameAs: ({ text, flags }) => ({
      action: 'post',
      text,
      flags: {
        ...flags,
        ...(flags.reply_to && { reply_to: postIdIn(flags.reply_to)! }),
        ...(flags.media_url && { media_url: identityOf(flags.media_url) }),
      },
    }),
    run: (twitter, input, caller) => publisher.publish(twitter, contentOf(input), caller),
  } satisfies TwitterCommand;

  return [
    post,
    {
      ...post,
      name: 'reply',
      synonyms: ['reply_to', 'reply_tweet', 'respond'],
      summary: 'Publish an answer to a post',
      text: { name: 'id text', kind: 'keyed' },
      flags: { media_url: COMPOSING.flags.media_url },
      example: 'twitter reply 4021 "The ferry runs at noon"',
      countsAs: 'post',
      validate(input) {
        const { key, text } = splitKeyed(input.text);
        return (
          checkPostId(key, 'The post to answer') ??
          (text.trim() ? post.validate(asPost(input)) : 'A reply needs some text after the id.')
        );
      },
      sameAs: (input) => post.sameAs(asPost(input)),
      run: (twitter, input, caller) => post.run(twitter, asPost(input), caller),
    },
    {
      name: 'delete',
      synonyms: ['delete_post', 'delete_tweet', 'remove_post', 'remove_tweet'],
      summary: 'Delete a post of your own',
      details:
        'Its likes and reposts go with it, and its replies stay. The id is that of a post, not of a draft.',
      text: { name: 'id', kind: 'word' },
      example: 'twitter delete 4021',
      effect: 'risky',
      freesStorage: true,
      verifyWith: 'twitter profile',
      validate: ({ text }) => checkPostId(text),
      run: (twitter, { text }) => publisher.delete(twitter, postIdIn(text)!),
    },
  ];
}

/** A reply's input, as `post` takes it. */
function asPost({ text: keyed, flags }: CommandInput): CommandInput {
  const { key, text } = splitKeyed(keyed);
  return { text, flags: { ...flags, reply_to: key } };
}

export function contentOf({ text, flags }: CommandInput): DraftContent {
  return { text, replyTo: flags.reply_to && postIdIn(flags.reply_to), mediaUrl: flags.media_url };
}

function checkMediaUrl(address: string): string | undefined {
  const problem = checkUrl(address);
  return problem && `--media_url: ${problem}`;
}
