import { formatTime, withDeadline } from '@world/common';
import type { Settings } from '@world/config';
import { VendorError } from '@world/http';
import { aside, type CommandContext, CommandError, type Environment, outside, type Result } from '@world/sdk';
import type { Store } from '@world/store';
import { checkOf } from '../check-of';
import { checkLength, fittedToPost } from '../post-length';
import { quote, quoteWord } from '../quote';
import type { Idea, MakerContext, Meme, MemeMaker } from './meme-maker';

const NEEDS = 'GLIF_API_KEY or OPENAI_API_KEY';
const MOST_CHARACTERS = 4000;

export function createMeme(settings: Settings, store: Store): Environment {
  const { timeoutSeconds } = settings.meme;
  const loadMaker = chooseMaker(settings, store);

  return {
    name: 'meme',
    aliases: ['meme_magic'],
    synonyms: ['memes', 'image'],
    summary: 'make a picture to post',
    defaultAction: 'generate',
    commands: [
      {
        name: 'generate',
        synonyms: ['create', 'make', 'gen', 'new'],
        summary: 'Make a picture and give its URL',
        details: 'It may take minutes, and it posts nothing. Without --tweet, your text is the caption too.',
        text: { name: 'text', optional: true },
        flags: {
          image_desc: { summary: 'What the picture shows' },
          tweet: { summary: 'The caption to post it with' },
        },
        example: 'meme generate --image_desc "an owl with a ledger" --tweet "Month end"',
        effect: 'write',
        paid: true,
        timeoutSeconds: timeoutSeconds + 5,
        needs: loadMaker ? undefined : NEEDS,
        validate({ text, flags: { image_desc = '', tweet = '' } }) {
          const all = text + image_desc + tweet;
          if (!all.trim()) return 'Say what the picture should show, as text or with --image_desc.';
          const problem = tweet && checkLength(tweet);
          if (problem) return `--tweet: ${problem}`;
          return all.length > MOST_CHARACTERS
            ? `Describe it in ${MOST_CHARACTERS} characters at most.`
            : undefined;
        },
        async run({ text, flags: { image_desc, tweet } }, context: CommandContext & MakerContext) {
          if (!loadMaker) throw new CommandError(`meme generate needs ${NEEDS}.`);
          const picture = [text, image_desc].filter(Boolean).join('\n') || tweet!;
          const meme = await make(await loadMaker(), { picture, caption: tweet }, context, timeoutSeconds);
          return screenOf(meme, fittedToPost(tweet || meme.caption || text.trim() || picture));
        },
      },
    ],
    check: async (signal) => [
      await checkOf('meme generate', `Set ${NEEDS}.`, (await loadMaker?.())?.probe(signal)),
    ],
  };
}

function chooseMaker(settings: Settings, store: Store): (() => Promise<MemeMaker>) | undefined {
  const { glifApiKey: apiKey, glifBaseUrl: baseUrl, glifWorkflowId } = settings.meme;
  if (apiKey && glifWorkflowId) {
    return async () =>
      new (await import('./glif-workflow.js')).GlifWorkflow({ apiKey, baseUrl }, glifWorkflowId);
  }
  if (apiKey) return async () => new (await import('./glif-agent.js')).GlifAgent({ apiKey, baseUrl });
  const openAi = settings.models.forVendor('openai');
  return (
    openAi &&
    (async () => new (await import('./openai-images.js')).OpenAiImages(openAi, settings, store.images))
  );
}

/** A failure is never `unknown`: there is no picture, and nothing that the agent could check. */
async function make(
  maker: MemeMaker,
  idea: Idea,
  { agent, signal, meter }: MakerContext,
  timeoutSeconds: number,
): Promise<Meme> {
  const charged = 'The run may be charged all the same.';
  const late = () =>
    new CommandError(
      `It timed out: no picture came in ${timeoutSeconds} s (MEME_TIMEOUT_SECONDS). ${charged}`,
    );
  try {
    return await withDeadline({ timeoutMs: timeoutSeconds * 1000, late, signal }, ({ signal }) =>
      maker.make(idea, { agent, signal, meter }),
    );
  } catch (cause) {
    if (!(cause instanceof VendorError)) throw cause;
    throw new CommandError(cause.uncertain ? `${cause.message} ${charged}` : cause.message, { cause });
  }
}

function screenOf({ url, expiresAt, caption: suggested }: Meme, caption: string): Result {
  const lines = [`Image: ${url}`, `Caption: ${caption}`];
  if (suggested && suggested !== caption) lines.push(`Suggested instead: ${suggested}`);
  return {
    output: [
      outside('meme', lines.join('\n')),
      aside(`Not posted yet.${expiresAt ? ` The image is kept until ${formatTime(expiresAt)}.` : ''}`),
    ],
    hints: [`twitter post ${quote(caption)} --media_url ${quoteWord(url)}`],
  };
}
