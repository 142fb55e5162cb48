import { messageOf } from '@world/common';
import type { Settings } from '@world/config';
import { createChatModel, modelNameOf } from '@world/llm';
import type { Check } from '@world/sdk';
import { existsSync } from 'node:fs';
import { examine, failing, type Finding, off, ok } from './examine';

/** The queue whose workers call each role's model, and what goes without it. `exo` and `sydney` check their own. */
const ROLES = {
  preprocessor: { queue: 'preprocessor', without: 'Commands are corrected by rule alone' },
  summary: { queue: 'web', without: 'Long pages are not summarised' },
  agent: { queue: 'agent.runs', without: 'No hosted runs, "world agent" or "world converse"' },
};

const LOOPBACK_URL = /^https?:\/\/(localhost|127\.[\d.]+|\[::1\])([:/]|$)/i;

type Role = keyof typeof ROLES;

/** Checks the model of every role, or only of the roles that these queues use. */
export async function checkModels(settings: Settings, queues?: readonly string[]): Promise<Check[]> {
  const checks = (Object.keys(ROLES) as Role[])
    .filter((role) => queues?.includes(ROLES[role].queue) ?? true)
    .map((role) => examine(`${role} model`, (signal) => checkModel(settings, role, signal)));
  return (await Promise.all(checks)).flat();
}

async function checkModel(settings: Settings, role: Role, signal: AbortSignal): Promise<Finding> {
  const choice = settings.models.forRole(role);
  if (!choice) return off(`${ROLES[role].without}. Set OPENAI_API_KEY, or ${role.toUpperCase()}_BASE_URL.`);
  try {
    await createChatModel(choice).probe(signal);
  } catch (error) {
    if (!LOOPBACK_URL.test(choice.baseUrl ?? '') || !existsSync('/.dockerenv')) throw error;
    return failing(
      `${messageOf(error)} In a container that address is the container itself; the machine is host.docker.internal.`,
    );
  }
  return ok(`${modelNameOf(choice)} (${choice.provider}); its host answers.`);
}
