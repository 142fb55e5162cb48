import { formatTime } from '@world/common';
import { formatSpendRate } from '@world/config';
import type { ExhaustedCap } from '@world/store';
import { quote } from './chat-text';

const QUOTED_CHARACTERS = { name: 64, words: 200 };

/** Null stands for what is no longer known, if the cause has gone before the first attempt. */
export type Known = string | null;

export interface Source {
  id: string;
  key: Known;
  agent: Known;
  agent_id: string;
}

/** What an event says to a person, and the console's page for it. */
export interface Notice {
  says: string;
  path: string;
}

const name = (text: string) => quote(text, QUOTED_CHARACTERS.name);
const then = (words: Known) => (words ? `: ${quote(words, QUOTED_CHARACTERS.words)}` : '.');

function who({ key, agent }: Pick<Source, 'key' | 'agent'>): string {
  if (key === null) return 'An agent';
  return agent ? `The agent ${name(agent)} of the key ${name(key)}` : `The agent of the key ${name(key)}`;
}

export function approvalNotice(data: Source & { command: Known }): Notice {
  return { says: `${who(data)} waits for approval${then(data.command)}`, path: `approvals/${data.id}` };
}

export function questionNotice(data: Source & { text: Known }): Notice {
  return { says: `${who(data)} has a question${then(data.text)}`, path: `questions/${data.id}` };
}

export function unknownNotice(data: Source & { command: Known }): Notice {
  return {
    says: `${who(data)} ran a command whose outcome is unknown, so check whether it took effect${then(data.command)}`,
    path: `audit?job=${data.id}`,
  };
}

export function stoppedNotice(data: Source & { reason: Known; detail: Known }): Notice {
  const reason = data.reason ? ` (${data.reason})` : '';
  return {
    says: `${who(data)} stopped before the end of a run${reason}${then(data.detail)}`,
    path: `runs/${data.id}`,
  };
}

export function exhaustedNotice(cap: ExhaustedCap, agentId: string): Notice {
  const isOfKey = cap.scope === 'key';
  const owner = isOfKey ? `The key ${name(cap.key)}` : who(cap);
  return {
    says: `${owner} has reached its spending cap of ${formatSpendRate(cap.unit, cap.rate)}, and a model call was refused. The period ends at ${formatTime(cap.endsAt)}.`,
    path: isOfKey ? `keys/${encodeURIComponent(cap.key)}` : `agents/${agentId}`,
  };
}

export const TEST_NOTICE: Notice = {
  says: 'This is a test from World Interface. The webhook works.',
  path: 'settings/webhooks',
};
