import type { Settings } from '@world/config';
import { aside, type Command, CommandError, type Environment, type OsContext } from '@world/sdk';
import type { Store } from '@world/store';
import { draftCommands } from './commands/draft.commands';
import { postCommands } from './commands/post.commands';
import { reactionCommands } from './commands/reaction.commands';
import { readingCommands } from './commands/reading.commands';
import type { TwitterCommand } from './commands/twitter-command';
import { forPipe } from './layout';
import { Publisher } from './publisher';
import type { BackEnd } from './twitter';
import { WorkspacePictures } from './workspace-pictures';

const LOCAL_NOTICE = "Local timeline, not X: only this installation's agents see it.";
/** A post with an image is a download, an upload and the post itself, with room for a look-up. */
const REQUESTS_PER_COMMAND = 4;

/** The commands are the same on every back end, since a gateway cannot know which one its workers have. */
export function createTwitter(settings: Settings, store: Store): Environment {
  const { credentials, proxy, timeoutSeconds } = settings.twitter;
  const isLocal = !credentials && !proxy;
  const publisher = new Publisher(settings, store);
  const pictures = new WorkspacePictures(settings, store);
  let loading: Promise<BackEnd> | undefined;
  const backEnd = () => (loading ??= loadBackEnd(settings, store));

  const bind = (command: TwitterCommand): Command => ({
    ...command,
    timeoutSeconds: REQUESTS_PER_COMMAND * timeoutSeconds + 5,
    async run(input, context: OsContext) {
      const result = await command.run(await (await backEnd()).open(context), input, context);
      return context.piped ? forPipe(result) : result;
    },
  });
  const commands = [
    // X charges for what is read.
    ...readingCommands.map((command) => ({ ...command, paid: !isLocal })),
    ...postCommands(publisher, pictures),
    ...reactionCommands,
    ...draftCommands(store.drafts, publisher, pictures),
  ].map(bind);

  return {
    name: 'twitter',
    synonyms: ['x', 'tweets'],
    summary: isLocal ? 'a local timeline, not X' : 'read and post on X',
    details: isLocal ? LOCAL_NOTICE : 'Acts as one real account on X. What you post is public.',
    defaultAction: 'post',
    commands: isLocal ? commands.map(withLocalNotice) : commands,
    check: async (signal) => [{ subject: 'twitter', ...(await (await backEnd()).check(signal)) }],
  };
}

async function loadBackEnd({ twitter }: Settings, store: Store): Promise<BackEnd> {
  const { credentials, proxy, baseUrl } = twitter;
  const timeoutMs = twitter.timeoutSeconds * 1000;
  if (proxy) return (await import('./proxy/proxy-twitter.js')).proxyBackEnd(proxy, timeoutMs);
  if (credentials) return (await import('./x/x-twitter.js')).xBackEnd({ credentials, baseUrl, timeoutMs });
  return (await import('./local/local-twitter.js')).localBackEnd(store.timeline);
}

/** Labels every result, so that no agent believes that a local post was public, or that X refused it. */
function withLocalNotice(command: Command): Command {
  return {
    ...command,
    notice: LOCAL_NOTICE,
    oncePerDay: command.oncePerDay && 'local',
    async run(input, context) {
      try {
        const returned = await command.run(input, context);
        const result = typeof returned === 'string' ? { output: returned } : returned;
        return { ...result, output: [aside(`${LOCAL_NOTICE}\n`), result.output ?? []].flat() };
      } catch (error) {
        if (!(error instanceof CommandError)) throw error;
        throw new CommandError(`${error.message}\n${LOCAL_NOTICE}`, error.options);
      }
    },
  };
}
