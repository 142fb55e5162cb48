import { aside, CommandError, type Passage, type Result } from '@world/sdk';
import type { Draft, DraftContent, DraftRepository } from '@world/store';
import { checkLength } from '../../post-length';
import { beforeSending, NOT_POSTED } from '../before-sending';
import { indented, passageOf } from '../layout';
import { ownIdIn } from '../own-id';
import { posted, type Publisher } from '../publisher';
import type { SharedDrafts } from '../twitter';
import type { WorkspacePictures } from '../workspace-pictures';
import { COMPOSING, contentOf } from './post.commands';
import type { TwitterCommand } from './twitter-command';

const PAGE_SIZE = 10;
const MOST_PIPED = 100_000;
const PICTURE_DAYS = 90;

export function draftCommands(
  drafts: DraftRepository,
  publisher: Publisher,
  pictures: WorkspacePictures,
): TwitterCommand[] {
  async function findDraft(agentId: string, text: string): Promise<Draft | undefined> {
    const id = ownIdIn(text);
    return id ? drafts.find(agentId, id) : undefined;
  }

  return [
    {
      name: 'drafts',
      synonyms: ['list_drafts', 'get_drafts'],
      summary: 'Your unsent drafts',
      flags: { cursor: { summary: 'Continue from the cursor that the last page gave', type: 'integer' } },
      example: 'twitter drafts',
      effect: 'read',
      async run({ sharedDrafts }, { flags }, { agent, piped }) {
        const size = piped ? MOST_PIPED : PAGE_SIZE;
        const found = await drafts.list(agent.id, {
          limit: size + 1,
          before: ownIdIn(flags.cursor ?? ''),
        });
        if (piped && found.length > size) throw new CommandError(`A pipe takes at most ${size} drafts.`);
        const own = found.slice(0, size);
        const lines = own.map((draft) => draftLine(draft.id, draft));
        return {
          output: [
            own.length > 0
              ? passageOf(lines)
              : aside(`You have no drafts${sharedDrafts ? ' of your own' : ''}.\n`),
            ...(sharedDrafts && !flags.cursor ? await listShared(sharedDrafts) : []),
          ],
          hints: [
            own[0] ? `twitter post_draft ${own[0].id}` : 'twitter help save_draft',
            ...(found.length > size ? [`twitter drafts --cursor ${own.at(-1)!.id}`] : []),
          ],
        };
      },
    },
    {
      name: 'save_draft',
      synonyms: ['create_draft', 'add_draft'],
      summary: 'Keep a post for later, unsent',
      ...COMPOSING,
      ...pictures.hooks(PICTURE_DAYS),
      picture: ({ flags }) => publisher.pictureOf(flags.media_url),
      example: 'twitter save_draft "Low tide at six"',
      effect: 'write',
      verifyWith: 'twitter drafts',
      async run(_twitter, input, { agent }) {
        const id = await drafts.add(agent.id, contentOf(input));
        return { output: `Saved as draft ${id}.`, hints: [`twitter post_draft ${id}`] };
      },
    },
    {
      name: 'post_draft',
      synonyms: ['publish_draft', 'send_draft'],
      summary: 'Publish a draft',
      text: { name: 'id', kind: 'word' },
      example: 'twitter post_draft 3',
      effect: 'risky',
      countsAs: 'post',
      oncePerDay: true,
      verifyWith: 'twitter profile',
      async preview({ text }, agent) {
        if (isShared(text)) return "A draft in x-proxy's Airtable. Read its text there.";
        const draft = await findDraft(agent.id, text);
        if (draft) return draftLine(draft.id, draft);
        return 'There is no such draft yet. Reject this: its text could still be anything.';
      },
      picture: async ({ text }, agent) => publisher.pictureOf((await findDraft(agent.id, text))?.mediaUrl),
      async run(twitter, { text }, { agent, signal }) {
        if (twitter.sharedDrafts && isShared(text)) return postShared(twitter.sharedDrafts, text);
        const draft = await beforeSending(findDraft(agent.id, text), NOT_POSTED);
        if (!draft) throw noSuchDraft();
        const result = await publisher.publish(twitter, draft, { agent, signal });
        // The post is out, and its id matters more than a draft that lingers.
        await drafts.remove(agent.id, draft.id).catch(() => {});
        return result;
      },
    },
  ];
}

/** Airtable's record ids begin like this, and ours are numbers. */
function isShared(id: string): boolean {
  return id.startsWith('rec');
}

/** Many an x-proxy has no Airtable, which must not hide the agent's own drafts. */
async function listShared(shared: SharedDrafts): Promise<Passage[]> {
  const drafts = await shared.list().catch(() => undefined);
  if (!drafts) return [aside("x-proxy's own drafts could not be read.")];
  const lines = drafts.map((draft) => draftLine(draft.id, draft));
  return lines.length > 0 ? [aside('Kept by x-proxy:'), passageOf(lines)] : [];
}

async function postShared(shared: SharedDrafts, id: string): Promise<Result> {
  const draft = (await beforeSending(shared.list(), NOT_POSTED)).find((draft) => draft.id === id);
  if (!draft) throw noSuchDraft();
  const problem = checkLength(draft.text);
  if (problem) throw new CommandError(problem);
  return posted(await shared.post(id));
}

function draftLine(id: number | string, { text, replyTo, mediaUrl }: DraftContent): string {
  const head = [`Draft ${id}`, replyTo && `reply to ${replyTo}`, mediaUrl && `with ${mediaUrl}`];
  return indented(`${head.filter(Boolean).join(', ')}: ${text}`);
}

function noSuchDraft(): CommandError {
  return new CommandError('You have no draft with that id.', { hints: ['twitter drafts'] });
}
