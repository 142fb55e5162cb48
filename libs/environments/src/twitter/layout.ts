import { DAY_MS, formatTime, head, HOUR_MS, MINUTE_MS } from '@world/common';
import { outside, type Passage, type Result } from '@world/sdk';
import type { Post, User } from './twitter';

/** Ten posts of this length fit a screen. */
const LISTED_CHARACTERS = 600;
const LINE_BREAK = /\r\n|[\n\v\f\r\x85\u2028\u2029]/g;
const UNITS = [
  ['d', DAY_MS],
  ['h', HOUR_MS],
  ['min', MINUTE_MS],
] as const;

export function passageOf(lines: readonly string[]): Passage {
  return outside('twitter', lines.join('\n'));
}

/** Without the headings between them, lists need their own line breaks. Remarks that stand last become the notice. */
export function forPipe(result: Result): Result {
  const parts = [result.output ?? []]
    .flat()
    .map((part) => (typeof part === 'string' ? { text: part } : part));
  const remarks = parts.slice(parts.findLastIndex((part) => !part.aside) + 1).map(({ text }) => text.trim());
  return {
    ...result,
    output: parts.map((part) => (part.outside ? { ...part, text: `${part.text}\n` } : part)),
    notice: remarks.join(' ') || undefined,
  };
}

/** Only an entry's first line begins at the margin, so no text can pass for another entry. */
export function indented(text: string): string {
  return text.replace(LINE_BREAK, '\n  | ');
}

/** What the text could forge stands before it, where the text cannot reach. With `dated`, the line does not age. */
export function postLine(post: Post, { whole = false, dated = false } = {}): string {
  const title = present(
    `${post.id} ${post.author ? `@${post.author}` : '(unknown author)'}`,
    post.createdAt && (dated ? formatTime : ageOf)(post.createdAt),
    post.replyTo && `reply to ${post.replyTo}`,
    post.quoteOf && `quoting ${post.quoteOf}`,
    post.repostedBy && `reposted by @${post.repostedBy}`,
  );
  const counts = present(
    post.likes && counted(post.likes, 'like'),
    post.reposts && counted(post.reposts, 'repost'),
    post.replies && counted(post.replies, 'reply', 'replies'),
  );
  const body = present(
    whole ? post.text : clipped(post),
    ...(post.mediaUrls ?? []).map((url) => `[image: ${url}]`),
    counts.length > 0 && `(${counts.join(', ')})`,
  );
  return indented(`${title.join(', ')}: ${body.join(' ')}`);
}

export function userLine({ handle, name, bio, followers, following, posts }: User): string {
  const counts = present(
    followers !== undefined && counted(followers, 'follower'),
    following !== undefined && `${following} following`,
    posts !== undefined && counted(posts, 'post'),
  );
  const title = [`@${handle}`, ...counts].join(', ');
  return indented(present(title, name && `Name: ${name}`, bio && `Bio: ${bio}`).join('\n'));
}

function clipped({ id, text }: Post): string {
  if (text.length <= LISTED_CHARACTERS) return text;
  // Half an address would lead somewhere else.
  return `${head(text, LISTED_CHARACTERS).replace(/https?:\/\/\S*$/, '')}… [the rest: twitter get ${id}]`;
}

function ageOf(time: number): string {
  const age = Date.now() - time;
  const unit = UNITS.find(([, length]) => age >= length);
  return unit ? `${Math.floor(age / unit[1])} ${unit[0]} ago` : 'just now';
}

function counted(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}

function present(...parts: (string | 0 | false | undefined)[]): string[] {
  return parts.filter((part): part is string => Boolean(part));
}
