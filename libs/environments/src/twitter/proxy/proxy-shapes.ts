import { z } from 'zod';
import type { Post } from '../twitter';
import { Id, toPost, V2Post, V2User } from '../v2-shapes';

const Authored = V2Post.extend({ author: V2User.pick({ username: true }).nullish().catch(undefined) });
const Extras = z.object({
  media: z.array(z.object({ url: z.string().nullish() })).catch([]),
  referenced_tweets: z.array(Authored.optional().catch(undefined)).catch([]),
});

const ProxyPost = z
  .unknown()
  .transform((json) => ({ post: json, extras: json }))
  .pipe(z.object({ post: Authored, extras: Extras }))
  .transform(({ post, extras }): Post => {
    const referenced = extras.referenced_tweets.flatMap((whole) =>
      whole ? toPost(whole, whole.author?.username) : [],
    );
    const mediaUrls = extras.media.flatMap(({ url }) => url ?? []);
    return { ...toPost(post, post.author?.username, referenced), mediaUrls };
  });

/** An empty list comes as `null`. */
export const Posts = z
  .array(ProxyPost)
  .nullable()
  .transform((posts) => posts ?? []);

export const Conversation = z.object({
  requested_tweet: ProxyPost,
  root_tweet: ProxyPost.nullish(),
  ancestor_chain: Posts.default([]),
  sibling_tweets: Posts.default([]),
  children_tweets: Posts.default([]),
});

export const Posted = z.object({ tweet_id: Id }).transform(({ tweet_id }) => tweet_id);

export const State = z.object({
  success: z.literal(true),
  liked: z.boolean().nullish(),
  retweeted: z.boolean().nullish(),
  following: z.boolean().nullish(),
  pending_follow: z.boolean().nullish(),
});

const DraftRecord = z
  .object({
    id: z.string(),
    fields: z.object({ content: z.string().nullish(), content_cleaned: z.string().nullish() }),
  })
  .transform(({ id, fields }) => ({ id, text: fields.content_cleaned || fields.content || '' }));

export const Drafts = z
  .object({ drafts: z.array(DraftRecord).nullable() })
  .transform(({ drafts }) => drafts ?? []);
