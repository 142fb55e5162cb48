import type { XCredentials } from '@world/config';
import {
  callVendor,
  parseJson,
  requireShape,
  type Vendor,
  VendorError,
  type VendorRequest,
} from '@world/http';
import { z, type ZodType } from 'zod';
import type { Post } from '../twitter';
import { toPost, V2Post, V2User } from '../v2-shapes';
import { authorization, type Query, queryString } from './oauth';
import { failureIn } from './x-failures';

export interface XOptions {
  credentials: XCredentials;
  baseUrl: string;
  timeoutMs: number;
}

interface XRequest extends Pick<VendorRequest, 'body' | 'signal'> {
  method?: VendorRequest['method'];
  /** What follows `/2/`. */
  path: string;
  query?: Query;
}

interface Found {
  posts: Post[];
  /** The posts that those refer to. */
  referenced: Post[];
  /** Of the first post. */
  conversationId?: string;
  next?: string;
}

/** What to ask for, by the old names and the new. With the new, an expansion brings its field, which may not be named. */
const FIELDS = {
  tweet: {
    'tweet.fields':
      'created_at,author_id,conversation_id,public_metrics,entities,referenced_tweets,note_tweet',
    expansions: 'author_id,referenced_tweets.id',
  },
  post: {
    'post.fields': 'created_at,conversation_id,public_metrics,entities,note_post',
    expansions: 'author_id,referenced_posts',
  },
};

const Included = z.array(V2Post).optional();
const PostsReply = z
  .object({
    data: z.union([z.array(V2Post), V2Post.transform((post) => [post])]).optional(),
    includes: z.object({ users: z.array(V2User).optional(), tweets: Included, posts: Included }).optional(),
    meta: z.object({ next_token: z.string().optional() }).optional(),
  })
  .refine(({ data, meta }) => data ?? meta);

/** Signed requests to X API v2. */
export class XApi {
  readonly vendor: Vendor;
  private readonly root: string;
  /** The old names, for as long as X takes them. */
  private fields: Query = FIELDS.tweet;

  constructor(private readonly options: XOptions) {
    this.root = `${options.baseUrl.replace(/\/2$/, '')}/2`;
    this.vendor = {
      name: 'X',
      settings: {
        apiKey: 'TWITTER_API_KEY, TWITTER_API_SECRET, TWITTER_ACCESS_TOKEN and TWITTER_ACCESS_SECRET',
        baseUrl: 'TWITTER_BASE_URL',
      },
      secrets: Object.values(options.credentials) as string[],
    };
  }

  async data<Data>(shape: ZodType<Data>, request: XRequest): Promise<Data> {
    return requireShape(this.vendor, z.object({ data: shape }), await this.call(request)).data;
  }

  async posts(request: XRequest): Promise<Found> {
    const {
      data = [],
      includes,
      meta,
    } = requireShape(this.vendor, PostsReply, await this.withFields(request));
    const authorOf = (post: V2Post) => includes?.users?.find(({ id }) => id === post.author_id)?.username;
    const referenced = (includes?.posts ?? includes?.tweets ?? []).map((post) =>
      toPost(post, authorOf(post)),
    );
    return {
      posts: data.map((post) => toPost(post, authorOf(post), referenced)),
      referenced,
      conversationId: data[0]?.conversation_id ?? undefined,
      next: meta?.next_token,
    };
  }

  async call({ method = 'GET', path, query = {}, body, signal }: XRequest): Promise<unknown> {
    const { credentials, timeoutMs } = this.options;
    const url = new URL(`${this.root}/${path}`);
    url.search = queryString(query);
    const headers = { authorization: authorization(credentials, method, url, query) };
    const reply = await callVendor(this.vendor, { method, url: url.href, headers, body, timeoutMs, signal });
    const failure = failureIn(reply, this.vendor, path);
    if (failure) throw failure;
    return parseJson(reply.body);
  }

  private async withFields(request: XRequest): Promise<unknown> {
    const ask = (fields: Query) => this.call({ ...request, query: { ...request.query, ...fields } });
    try {
      return await ask(this.fields);
    } catch (error) {
      const isRejected = error instanceof VendorError && error.fault === 'request';
      if (!isRejected || !/tweet\.fields|referenced_tweets|note_tweet/.test(error.message)) throw error;
      const reply = await ask(FIELDS.post);
      this.fields = FIELDS.post;
      return reply;
    }
  }
}
