import type { Settings } from '@world/config';
import type { Picture, Result } from '@world/sdk';
import type { DraftContent, Store } from '@world/store';
import { hash } from 'node:crypto';
import { beforeSending, IMAGE_FAILED, NOT_POSTED } from './before-sending';
import { Pictures } from './pictures';
import type { Caller, Twitter } from './twitter';
import { identityOf } from './workspace-pictures';

/** Sends a post, unless the agent sent it within a day. The ledger catches a repeated command, but not a draft's text. */
export class Publisher {
  private readonly pictures: Pictures;
  /** Part of the digest, so that a post on the local timeline does not block the same post on X. */
  private readonly account?: string;

  constructor(
    settings: Settings,
    private readonly store: Store,
  ) {
    const { proxy, credentials } = settings.twitter;
    this.pictures = new Pictures(settings, store.images);
    this.account = proxy?.userName ?? credentials?.accessToken;
  }

  async publish(twitter: Twitter, content: DraftContent, { agent, signal }: Caller): Promise<Result> {
    const { text, replyTo, mediaUrl } = content;
    const media = mediaUrl && identityOf(mediaUrl);
    const digest = hash('sha256', JSON.stringify([this.account, agent.id, text, replyTo, media]));
    const first = await beforeSending(this.store.sentPosts.find(digest), NOT_POSTED);
    if (first) return posted(first, ' That was within the last 24 hours, so it was not repeated.');

    const picture = mediaUrl
      ? await beforeSending(this.pictures.fetch(mediaUrl, { agent, signal }), IMAGE_FAILED)
      : undefined;
    const id = await twitter.post({ text, replyTo, picture });
    // The post is out, and the agent must get its id whatever the store does.
    await this.store.sentPosts.add(digest, id).catch(() => {});
    return posted(id);
  }

  /** The picture that `publish` would attach. */
  pictureOf(mediaUrl: string | undefined): Promise<Picture | undefined> {
    return this.pictures.show(mediaUrl);
  }

  /** The text may then be posted again. That holds for a post that was gone already, as after an `unknown` deletion. */
  async delete(twitter: Twitter, id: string): Promise<Result> {
    const wasThere = await twitter.delete(id);
    await this.store.sentPosts.remove(id);
    if (wasThere) return { output: `Deleted ${id}.`, deleted: id };
    return { output: `Post ${id} was not found.`, failed: true, hints: ['twitter profile'], deleted: id };
  }
}

export function posted(id: string, remark = ''): Result {
  return { output: `Posted as ${id}.${remark}`, hints: [`twitter get ${id}`], created: id };
}
