import type { Widget } from '@world/sdk';
import type { Store } from '@world/store';
import DataLoader from 'dataloader';
import { recordOf } from '../ledger/job-record';
import { oneLine } from '../support/text';

const VARIABLES_SHOWN = 10;

export function welcomeWidget(messageOfTheDay?: string): Widget {
  const welcome = 'Welcome. Each message is a command; "help" lists them.';
  return {
    name: 'welcome',
    position: 'opening',
    render: () => (messageOfTheDay ? `${welcome}\n${messageOfTheDay}` : welcome),
  };
}

export function variablesWidget({ variables }: Store): Widget {
  return {
    name: 'variables',
    position: 'opening',
    async render({ agent }) {
      const all = [...(await variables.all(agent.id))];
      const shown = all.slice(0, VARIABLES_SHOWN).map(([name, value]) => `${name}=${oneLine(value, 40)}`);
      const more = all.length > shown.length ? `, and ${all.length - shown.length} more` : '';
      return shown.length > 0 ? `Variables: ${shown.join(', ')}${more}` : undefined;
    },
  };
}

export function notificationsWidget({ notices }: Store): Widget {
  // Every screen asks, and nearly always in vain, so those of one moment share a query.
  const isDue = new DataLoader<string, boolean>(
    async (agentIds) => {
      const due = await notices.agentsDue([...new Set(agentIds)]);
      return agentIds.map((id) => due.has(id));
    },
    { cache: false, maxBatchSize: 200, batchScheduleFn: setImmediate },
  );
  return {
    name: 'notifications',
    position: 'top',
    async render({ agent }) {
      if (!(await isDue.load(agent.id))) return undefined;
      const lines = (await notices.take(agent.id))
        .map(recordOf)
        .map(({ invocation: { id, line }, outcome }) => {
          return `Job ${id} has ended, ${outcome?.status}: ${oneLine(line, 60)} (jobs show ${id})`;
        });
      return lines.join('\n');
    },
  };
}
