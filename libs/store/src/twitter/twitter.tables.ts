import type { Generated } from 'kysely';

export interface TwitterTables {
  drafts: { id: Generated<number>; agent_id: string; content: string };
  sent_posts: { digest: string; post_id: string; sent_at: number };
  timeline_members: { id: Generated<number>; agent_id: string; handle: string; folded_handle: string };
  timeline_follows: { follower_id: number; followed_id: number };
  /** A repost is a row with `repost_of` and no text. `root_id` is the post that began a reply's thread. */
  timeline_posts: {
    id: Generated<number>;
    author_id: number;
    text: string;
    folded_text: string;
    media_url: string | null;
    reply_to: number | null;
    root_id: number | null;
    repost_of: number | null;
    created_at: number;
  };
  /** By handle, so that an agent finds the mentions from before its first visit. */
  timeline_mentions: { folded_handle: string; post_id: number };
  timeline_likes: { post_id: number; member_id: number };
}

/** The form in which handles and text are compared. PostgreSQL refuses NUL. */
export function fold(text: string): string {
  return text.normalize().toLowerCase().replaceAll('\0', ' ');
}
