import { CommandError } from '@world/sdk';
import { checkChain, type Member, type PostFilter, type Store, type TimelinePost } from '@world/store';
import { beforeSending, NOT_CHANGED, NOT_POSTED } from '../before-sending';
import { ownIdIn } from '../own-id';
import type { BackEnd, NewPost, Page, Post, Thread, Twitter, User } from '../twitter';
import { handleOf, handlesMentionedIn } from './handles';

const PAGE_SIZE = 10;

type Timeline = Store['timeline'];

export function localBackEnd(timeline: Timeline): BackEnd {
  return {
    open: async ({ agent }) =>
      new LocalTwitter(timeline, {
        ...(await timeline.members.join(agent.id, handleOf(agent))),
        agentId: agent.id,
      }),
    check: () =>
      Promise.resolve({
        state: 'ok',
        detail:
          'The built-in local timeline. For X, set TWITTER_API_KEY, TWITTER_API_SECRET, ' +
          'TWITTER_ACCESS_TOKEN and TWITTER_ACCESS_SECRET.',
      }),
  };
}

/** The timeline that the agents of one installation share. */
class LocalTwitter implements Twitter {
  constructor(
    private readonly timeline: Timeline,
    private readonly me: Member & { agentId: string },
  ) {}

  async home(cursor?: string): Promise<Page> {
    const { following } = await this.timeline.members.counts(this.me.id);
    if (following > 0) return this.page({ homeOf: this.me.id }, cursor);
    return {
      ...(await this.page({}, cursor)),
      note: "Until you follow somebody, home has everybody's posts.",
    };
  }

  mentions(cursor?: string): Promise<Page> {
    return this.page({ mentioning: this.me.handle }, cursor);
  }

  async search(query: string, cursor?: string): Promise<Page> {
    const terms = query.match(/"[^"]+"|\S+/g) ?? [];
    const from = terms.find((term) => /^from:./i.test(term));
    const phrases = terms.filter((term) => term !== from).map((term) => term.replace(/^"(.+)"$/s, '$1'));
    const author = from ? await this.requireMember(from.replace(/^from:@?/i, '')) : undefined;
    return this.page({ by: author?.id, phrases }, cursor);
  }

  postsBy(user: User, cursor?: string): Promise<Page> {
    return this.page({ by: Number(user.id) }, cursor);
  }

  async thread(id: string, cursor?: string): Promise<Thread> {
    const post = await this.requirePost(id);
    const { posts: replies, next } = await this.page({ under: post.rootId ?? post.id }, cursor);
    const aboveIds = [post.rootId, post.replyTo].filter((above) => above !== null);
    const above = await Promise.all(aboveIds.map((above) => this.timeline.posts.find(above)));
    return {
      post: toPost(post),
      posts: [...above.flatMap((found) => (found ? toPost(found) : [])), ...replies],
      next,
      note: above.includes(undefined) ? 'An earlier post of this thread was deleted.' : undefined,
    };
  }

  async user(handle?: string): Promise<User> {
    const member = handle ? await this.requireMember(handle) : this.me;
    return {
      id: String(member.id),
      handle: member.handle,
      ...(await this.timeline.members.counts(member.id)),
    };
  }

  async post({ text, replyTo, picture }: NewPost): Promise<string> {
    const parent = replyTo ? await beforeSending(this.requirePost(replyTo), NOT_POSTED) : undefined;
    const answered = parent && parent.author !== this.me.handle ? [parent.author] : [];
    const mentions = [...handlesMentionedIn(text), ...answered];
    const delivery = await beforeSending(
      this.timeline.mentions.deliveryOf(this.me, text, mentions),
      NOT_POSTED,
    );
    const loop = delivery && checkChain(delivery.chain);
    if (loop) throw new CommandError(`${NOT_POSTED} ${loop}`);
    const post = { authorId: this.me.id, text, mediaUrl: picture?.url, parent, mentions, delivery };
    return String(await this.timeline.posts.add(post));
  }

  async delete(id: string): Promise<boolean> {
    const post = await beforeSending(this.findPost(id), NOT_CHANGED);
    if (!post) return false;
    if (post.author !== this.me.handle) {
      throw new CommandError(
        `${NOT_CHANGED} Post ${id} is by @${post.author}, and you can delete only your own.`,
        { hints: ['twitter profile'] },
      );
    }
    await this.timeline.posts.delete(post.id);
    return true;
  }

  async setLiked(id: string, liked: boolean): Promise<void> {
    const post = await beforeSending(this.requirePost(id), NOT_CHANGED);
    await this.timeline.posts[liked ? 'like' : 'unlike'](post.id, this.me.id);
  }

  async setReposted(id: string, reposted: boolean): Promise<void> {
    const post = await beforeSending(this.requirePost(id), NOT_CHANGED);
    await this.timeline.posts[reposted ? 'repost' : 'unrepost'](post.id, this.me.id);
  }

  async setFollowing(handle: string, following: boolean): Promise<{ pending: boolean }> {
    const other = await beforeSending(this.requireMember(handle), NOT_CHANGED);
    if (other.id === this.me.id) throw new CommandError(`@${other.handle} is you.`);
    await this.timeline.members[following ? 'follow' : 'unfollow'](this.me.id, other.id);
    return { pending: false };
  }

  private async page(filter: PostFilter, cursor?: string): Promise<Page> {
    const before = ownIdIn(cursor ?? '');
    if (cursor && !before) {
      throw new CommandError('That is not a cursor which a page gave. Leave it out to start again.');
    }
    const found = await this.timeline.posts.list({ ...filter, before }, PAGE_SIZE + 1);
    const shown = found.slice(0, PAGE_SIZE);
    return {
      posts: shown.map(toPost),
      next: found.length > PAGE_SIZE ? String(shown.at(-1)!.position) : undefined,
    };
  }

  private async findPost(id: string): Promise<TimelinePost | undefined> {
    const number = ownIdIn(id);
    return number ? this.timeline.posts.find(number) : undefined;
  }

  private async requirePost(id: string): Promise<TimelinePost> {
    const post = await this.findPost(id);
    if (!post) throw new CommandError(`Post ${id} was not found.`, { hints: ['twitter home'] });
    return post;
  }

  private async requireMember(handle: string): Promise<Member> {
    const member = await this.timeline.members.find(handle);
    if (member) return member;
    throw new CommandError(`@${handle} was not found. An agent appears with its first twitter command.`, {
      hints: ['twitter home'],
    });
  }
}

function toPost({ id, author, text, createdAt, likes, reposts, replies, ...links }: TimelinePost): Post {
  return {
    id: String(id),
    author,
    text,
    createdAt,
    likes,
    reposts,
    replies,
    replyTo: links.replyTo?.toString(),
    repostedBy: links.repostedBy ?? undefined,
    mediaUrls: links.mediaUrl ? [links.mediaUrl] : [],
  };
}
