import { Injectable } from '@nestjs/common';
import { DAY_MS, formatTime, oneLine } from '@world/common';
import { type Agent, aside, CommandError, outside, type Result } from '@world/sdk';
import { type InboxMessage, Store } from '@world/store';
import type { OsCommand } from '../catalogue';
import type { RunContext } from '../worker';
import { Attachments } from './attachments';
import { MESSAGES_PER_SCREEN, originOf, saveHints, showMessage } from './message-text';
import { requireSpan } from './times';
import { Waits } from './waits';

const ID = { name: 'id', kind: 'word' } as const;
const WAIT = { usual: '10m', shortestMs: 0, longestMs: 30 * DAY_MS };
const PREVIEW_CHARACTERS = 150;

const spanOf = (flags: Record<string, string>) => requireSpan('--for', flags.for ?? WAIT.usual, WAIT);

/** The commands with which an agent gets at what has arrived. */
@Injectable()
export class MessageCommands {
  constructor(
    private readonly store: Store,
    private readonly waits: Waits,
    private readonly attachments: Attachments,
  ) {}

  readonly commands: OsCommand[] = [
    {
      name: 'list',
      synonyms: ['ls', 'check', 'messages', 'unread'],
      summary: 'List what has arrived, unread first',
      flags: { page: { summary: 'Which page', type: 'integer' } },
      example: 'inbox list',
      effect: 'read',
      validate: ({ flags }) => (Number(flags.page ?? 1) < 1 ? '--page counts from 1.' : undefined),
      run: ({ flags }, { agent }) => this.list(agent, Number(flags.page ?? 1)),
    },
    {
      name: 'read',
      synonyms: ['show', 'open', 'get'],
      summary: 'Show a message in full',
      text: ID,
      example: 'inbox read 12',
      effect: 'read',
      run: async ({ text }, { agent }) => {
        const message = await this.requireMessage(agent, text);
        await this.store.messages.mark([message.id], 'read');
        return { output: showMessage(message), hints: saveHints([message]) };
      },
    },
    {
      name: 'wait',
      synonyms: ['sleep', 'listen'],
      summary: 'Wait until something new arrives, and show it',
      details: 'A wait that outlasts its request goes on as a job, which costs nothing.',
      flags: {
        for: { summary: `How long at most, up to 30d. Default: ${WAIT.usual}`, aliases: ['timeout'] },
      },
      // Otherwise `inbox wait 5s` would drop the `5s`, and wait for ten minutes.
      otherFlags: 'refuse',
      example: 'inbox wait --for 10m',
      effect: 'read',
      waits: true,
      // It ends, or is suspended, when its request stops waiting.
      timeoutSeconds: Number.MAX_SAFE_INTEGER,
      validate: ({ flags }) => void spanOf(flags),
      run: ({ flags }, context: RunContext) => this.waits.wait(spanOf(flags), context),
    },
    {
      name: 'save',
      synonyms: ['download'],
      summary: "Copy a message's file into your workspace",
      text: ID,
      flags: { to: { summary: 'Its path. Default: inbox/<id>/<name>' } },
      example: 'inbox save 12',
      effect: 'write',
      waits: true,
      timeoutSeconds: 120,
      run: async ({ text, flags }, { agent, files }: RunContext) =>
        this.attachments.save(await this.requireMessage(agent, text), flags.to, files),
    },
    {
      name: 'delete',
      synonyms: ['remove', 'rm'],
      summary: 'Delete a message, with its file',
      text: ID,
      example: 'inbox delete 12',
      effect: 'risky',
      freesStorage: true,
      run: async ({ text }, { agent }) => {
        const { id, file } = await this.requireMessage(agent, text);
        await this.store.messages.remove(id);
        if (file) await this.store.blobs.remove(file.id);
        return `Deleted message ${id}.`;
      },
    },
  ];

  private async list(agent: Agent, page: number): Promise<Result> {
    const offset = Math.min((page - 1) * MESSAGES_PER_SCREEN, 2 ** 31);
    const found = await this.store.messages.list(agent.id, MESSAGES_PER_SCREEN + 1, offset);
    const shown = found.slice(0, MESSAGES_PER_SCREEN);
    if (!shown[0]) {
      return page === 1
        ? { output: aside('Your inbox is empty.') }
        : { output: `There is no page ${page}.`, failed: true };
    }
    await this.store.messages.mark(
      shown.map(({ id }) => id),
      'listed',
    );
    const hasMore = found.length > shown.length;
    return {
      output: outside('inbox', shown.map(lineOf).join('\n')),
      abridged: hasMore,
      hints: [`inbox read ${shown[0].id}`, ...(hasMore ? [`inbox list --page ${page + 1}`] : [])],
    };
  }

  private async requireMessage(agent: Agent, typed: string): Promise<InboxMessage> {
    const [, id] = /^#?(\d{1,15})$/.exec(typed) ?? [];
    const message = id && (await this.store.messages.find(agent.id, Number(id)));
    if (message) return message;
    throw new CommandError(`You have no message ${oneLine(typed, 40)}.`, { hints: ['inbox list'] });
  }
}

function lineOf(message: InboxMessage): string {
  const { id, state, createdAt, file, text } = message;
  const title = [
    id,
    state !== 'read' && 'unread',
    formatTime(createdAt),
    originOf(message),
    file && 'with a file',
  ];
  return `${title.filter(Boolean).join(', ')}: ${oneLine(text, PREVIEW_CHARACTERS)}`;
}
