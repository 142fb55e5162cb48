import { checkHandle, checkPostId, handleIn, postIdIn } from '../references';
import type { Twitter } from '../twitter';
import type { TwitterCommand } from './twitter-command';

type Naming = Pick<TwitterCommand, 'freesStorage' | 'name' | 'synonyms' | 'summary' | 'verifyWith'>;

export const reactionCommands: TwitterCommand[] = [
  onPost({ name: 'like', synonyms: ['favorite', 'fav'], summary: 'Like a post' }, 'Liked', (twitter, id) =>
    twitter.setLiked(id, true),
  ),
  onPost(
    { name: 'unlike', synonyms: ['unfavorite'], summary: 'Take a like back', freesStorage: true },
    'Unliked',
    (twitter, id) => twitter.setLiked(id, false),
  ),
  onPost(
    { name: 'retweet', synonyms: ['repost', 'rt'], summary: 'Repost a post', verifyWith: 'twitter profile' },
    'Retweeted',
    (twitter, id) => twitter.setReposted(id, true),
  ),
  onPost(
    {
      name: 'unretweet',
      synonyms: ['unrepost'],
      summary: 'Take a repost back',
      freesStorage: true,
      verifyWith: 'twitter profile',
    },
    'Unretweeted',
    (twitter, id) => twitter.setReposted(id, false),
  ),
  onAccount({ name: 'follow', summary: 'Follow an account' }, async (twitter, handle) => {
    const { pending } = await twitter.setFollowing(handle, true);
    return pending ? `@${handle} is protected: your request to follow is pending.` : `Following @${handle}.`;
  }),
  onAccount(
    { name: 'unfollow', summary: 'Stop following an account', freesStorage: true },
    async (twitter, handle) => {
      await twitter.setFollowing(handle, false);
      return `Unfollowed @${handle}.`;
    },
  ),
];

function onPost(
  naming: Naming,
  done: string,
  act: (twitter: Twitter, id: string) => Promise<void>,
): TwitterCommand {
  return {
    ...naming,
    text: { name: 'id', kind: 'word' },
    example: `twitter ${naming.name} 4021`,
    effect: 'risky',
    validate: ({ text }) => checkPostId(text),
    async run(twitter, { text }) {
      const id = postIdIn(text)!;
      await act(twitter, id);
      return { output: `${done} ${id}.` };
    },
  };
}

function onAccount(
  naming: Naming,
  act: (twitter: Twitter, handle: string) => Promise<string>,
): TwitterCommand {
  return {
    ...naming,
    text: { name: 'handle', kind: 'word' },
    example: `twitter ${naming.name} @example_bot`,
    effect: 'risky',
    verifyWith: 'twitter profile',
    validate: ({ text }) => checkHandle(text),
    run: async (twitter, { text }) => ({ output: await act(twitter, handleIn(text)!) }),
  };
}
