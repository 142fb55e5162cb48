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

export interface XRequest extends Pick<VendorRequest, 'body' | 'signal'> {
  method?: VendorRequest['method'];
  /** What follows `/2/`. */
  path: string;
  query?: Query;
}

export interface Found {
  posts: Post[];
  /** The posts that those refer to. */
  referenced: Post[];
  /** Of the first post. */
  conversationId?: string;
  next?: string;
}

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
  /** What fields are called in requests: the old word, for as long as X takes it. */
  private noun: 'tweet' | 'post' = 'tweet';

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
    const ask = (noun: string) => this.call({ ...request, query: { ...request.query, ...fieldsFor(noun) } });
    try {
      return await ask(this.noun);
    } catch (error) {
      const isRejected = error instanceof VendorError && error.fault === 'request';
      if (!isRejected || !/tweet\.fields|referenced_tweets|note_tweet/.test(error.message)) throw error;
      const reply = await ask('post');
      this.noun = 'post';
      return reply;
    }
  }
}

function fieldsFor(noun: string): Query {
  return {
    [`${noun}.fields`]: `created_at,author_id,conversation_id,public_metrics,referenced_${noun}s,note_${noun}`,
    expansions: `author_id,referenced_${noun}s.id`,
  };
}
