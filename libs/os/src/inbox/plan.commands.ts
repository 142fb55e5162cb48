import { Injectable } from '@nestjs/common';
import { DAY_MS, formatDuration, formatTime, oneLine } from '@world/common';
import { type Agent, aside, CommandError, type CommandInput, type Result } from '@world/sdk';
import { Store } from '@world/store';
import type { OsCommand } from '../catalogue';
import type { RunContext } from '../worker';
import { checkLength, SHORTEST_INTERVAL_MS } from './limits';
import { planOf } from './plans';
import { Reminders } from './reminders';
import { formatSpan, requireSpan, requireWhen } from './times';
import { splitWatch } from './watched-command';
import { MOST_FAILURES, Watches } from './watches';

const INTERVAL = { shortestMs: SHORTEST_INTERVAL_MS, longestMs: 30 * DAY_MS };

const intervalOf = (input: CommandInput) => requireSpan('--every', splitWatch(input).every, INTERVAL);

/** The commands for reminders and watches. */
@Injectable()
export class PlanCommands {
  constructor(
    private readonly store: Store,
    private readonly reminders: Reminders,
    private readonly watches: Watches,
  ) {}

  readonly commands: OsCommand[] = [
    {
      name: 'remind',
      synonyms: ['reminder'],
      summary: 'Send yourself a message later',
      details: '<when> is a span such as 90s or 2h, or a time such as 2027-01-05T09:00Z.',
      text: { name: 'when text', kind: 'keyed' },
      example: 'inbox remind 2h "Look at the replies."',
      effect: 'write',
      validate: ({ text }) => checkLength(requireWhen(text).text),
      run: async (input, { invocation }: RunContext) => {
        const { at, text } = requireWhen(input.text);
        const id = await this.reminders.add(invocation, at, text);
        const output = `Reminder ${id} is due in ${formatDuration(Math.max(at - Date.now(), 0))}, at ${formatTime(at)}.`;
        return { output, hints: [`inbox cancel ${id}`] };
      },
    },
    {
      name: 'watch',
      synonyms: ['monitor'],
      summary: 'Repeat a read command, and be told when its content changes',
      details: `Each run counts against your budgets. A watch stops after ${MOST_FAILURES} failures in a row.`,
      text: { name: 'command', kind: 'unparsed' },
      flags: { every: { summary: 'How often, from 1m to 30d', required: true } },
      example: 'inbox watch web open https://example.com --every 1h',
      effect: 'write',
      waits: true,
      // The command that it runs has its own limit.
      timeoutSeconds: Number.MAX_SAFE_INTEGER,
      validate: (input) => checkLength(input.unparsed ?? input.text) ?? void intervalOf(input),
      run: (input, context: RunContext) =>
        this.watches.add(splitWatch(input).line, intervalOf(input), context),
    },
    {
      name: 'plans',
      synonyms: ['reminders', 'watches'],
      summary: 'List your reminders and watches',
      example: 'inbox plans',
      effect: 'read',
      run: (_input, { agent }) => this.list(agent),
    },
    {
      name: 'cancel',
      synonyms: ['unwatch', 'stop'],
      summary: 'End a reminder or a watch',
      text: { name: 'id', kind: 'word' },
      example: 'inbox cancel w4c2e9f7ab301',
      effect: 'write',
      freesStorage: true,
      // An agent whose watch has used up a budget on everything must be able to stop it.
      exemptFrom: ['wildcard budget'],
      run: async ({ text }, { agent }) => {
        const id = text.replace(/^#/, '').toLowerCase();
        if (/^\w+$/.test(id) && (await this.store.plans.cancel(agent.id, id))) return `Cancelled ${id}.`;
        throw new CommandError(`You have no reminder or watch ${oneLine(text, 40)}.`, {
          hints: ['inbox plans'],
        });
      },
    },
  ];

  private async list(agent: Agent): Promise<Result> {
    const lines = (await this.store.plans.list(agent.id)).map((row) => {
      const [plan, due] = [planOf(row), formatTime(row.due_at)];
      if (plan.kind === 'reminder') return `${row.id}, reminder at ${due}: ${oneLine(plan.text, 80)}`;
      const failures = row.failures > 0 ? `, ${row.failures} of ${MOST_FAILURES} failures` : '';
      return `${row.id}, watch every ${formatSpan(plan.everyMs)}, next at ${due}${failures}: ${oneLine(plan.line, 80)}`;
    });
    return { output: lines.join('\n') || aside('You have no reminders or watches.') };
  }
}
