import { aside, type Passage, type Result } from '@world/sdk';
import { quote, quoteWord } from '../../quote';
import { passageOf, postLine, userLine } from '../layout';
import { checkHandle, checkPostId, handleIn, postIdIn } from '../references';
import type { Page, Post, Thread } from '../twitter';
import { CURSOR_FLAG, type TwitterCommand } from './twitter-command';

const MOST_QUERY_CHARACTERS = 512;

export const readingCommands: TwitterCommand[] = [
  {
    name: 'home',
    synonyms: ['timeline', 'feed', 'home_timeline'],
    summary: 'Latest posts of the accounts you follow',
    flags: CURSOR_FLAG,
    example: 'twitter home',
    effect: 'read',
    run: async (twitter, { flags }, { piped }) =>
      listing(await twitter.home(flags.cursor), 'home', 'No posts.', piped),
  },
  {
    name: 'mentions',
    synonyms: ['notifications', 'replies', 'inbox'],
    summary: 'Posts that mention you or reply to you',
    flags: CURSOR_FLAG,
    example: 'twitter mentions',
    effect: 'read',
    run: async (twitter, { flags }, { piped }) =>
      listing(await twitter.mentions(flags.cursor), 'mentions', 'No mentions.', piped),
  },
  {
    name: 'profile',
    synonyms: ['me', 'whoami', 'posts', 'tweets'],
    summary: "Your account and its latest posts, or somebody else's",
    text: { name: 'handle', kind: 'word', optional: true },
    flags: CURSOR_FLAG,
    example: 'twitter profile',
    effect: 'read',
    validate: ({ text }) => (text ? checkHandle(text) : undefined),
    async run(twitter, { text, flags }, { piped }) {
      const handle = handleIn(text);
      const user = await twitter.user(handle);
      const page = await twitter.postsBy(user, flags.cursor);
      const { output, hints } = listing(page, handle ? `profile @${handle}` : 'profile', 'No posts.', piped);
      return {
        output: [
          passageOf([userLine(user)]),
          ...(page.posts.length > 0 ? [aside('Latest posts:')] : []),
          ...output,
        ],
        hints,
      };
    },
  },
  {
    name: 'get',
    synonyms: ['thread', 'read', 'show', 'view', 'get_tweet'],
    summary: 'One post in full, with its thread',
    text: { name: 'id', kind: 'word' },
    flags: CURSOR_FLAG,
    example: 'twitter get 4021',
    effect: 'read',
    validate: ({ text }) => checkPostId(text),
    run: async (twitter, { text, flags }, { piped }) =>
      threadScreen(await twitter.thread(postIdIn(text)!, flags.cursor), piped),
  },
  {
    name: 'search',
    synonyms: ['find', 'search_tweets'],
    summary: 'Recent posts that match',
    details:
      'Takes words, "exact phrases" and from:handle. X takes its other operators too, and reaches back 7 days.',
    text: { name: 'query' },
    flags: CURSOR_FLAG,
    example: 'twitter search ferry timetable',
    effect: 'read',
    validate: ({ text }) =>
      text.length > MOST_QUERY_CHARACTERS
        ? `A query may have ${MOST_QUERY_CHARACTERS} characters at most.`
        : undefined,
    run: async (twitter, { text, flags }, { piped }) =>
      listing(await twitter.search(text, flags.cursor), `search ${quote(text)}`, 'No posts match.', piped),
  },
  {
    name: 'user_lookup',
    synonyms: ['user', 'lookup', 'whois'],
    summary: "An account's name, bio and counts",
    text: { name: 'handle', kind: 'word' },
    example: 'twitter user_lookup @example_bot',
    effect: 'read',
    validate: ({ text }) => checkHandle(text),
    async run(twitter, { text }) {
      const handle = handleIn(text)!;
      return {
        output: passageOf([userLine(await twitter.user(handle))]),
        hints: [`twitter profile @${handle}`],
      };
    },
  },
];

/** `action` is the command line that gave this page, for the hint that reads on. */
function listing({ posts, next, note }: Page, action: string, ifEmpty: string, piped: boolean) {
  const [newest] = posts;
  return {
    output: [
      newest ? passageOfPosts(posts, piped) : aside(ifEmpty),
      ...(note ? [aside(newest ? note : ` ${note}`)] : []),
      ...moreAt(next, piped),
    ],
    hints: [...(newest ? [`twitter get ${newest.id}`] : []), ...readOn(action, next)],
  };
}

function threadScreen({ post, posts, next, note }: Thread, piped: boolean): Result {
  // Ids grow with time on every back end.
  const others = [...new Map(posts.map((other) => [other.id, other])).values()].sort(byId);
  const section = (title: string, members: Post[]) =>
    members.length > 0 ? [aside(title), passageOfPosts(members, piped)] : [];
  return {
    output: [
      passageOf([postLine(post, { whole: true, dated: piped })]),
      ...section(
        'Earlier in the thread:',
        others.filter((other) => byId(other, post) < 0),
      ),
      ...section(
        'Later in the thread:',
        others.filter((other) => byId(other, post) > 0),
      ),
      ...(note ? [aside(note)] : []),
      ...moreAt(next, piped),
    ],
    hints: readOn(`get ${post.id}`, next),
  };
}

function passageOfPosts(posts: Post[], piped: boolean): Passage {
  return passageOf(posts.map((post) => postLine(post, { whole: piped, dated: piped })));
}

/** A timeline has no end and X charges for each post, so a pipe too gets one page. It shows no hints. */
function moreAt(cursor: string | undefined, piped: boolean): Passage[] {
  return piped && cursor ? [aside(`More posts are at --cursor ${quoteWord(cursor)}.`)] : [];
}

function readOn(action: string, cursor?: string): string[] {
  return cursor ? [`twitter ${action} --cursor ${quoteWord(cursor)}`] : [];
}

function byId(one: Post, other: Post): number {
  return one.id.localeCompare(other.id, 'en', { numeric: true });
}
