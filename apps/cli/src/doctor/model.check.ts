import { messageOf } from '@world/common';
import type { Settings } from '@world/config';
import { createChatModel, modelNameOf } from '@world/llm';
import { existsSync } from 'node:fs';
import { failing, type Finding, off, ok } from './examine';

/** What goes without a model for each role. The `exo` and `sydney` environments check their own. */
export const WITHOUT_MODEL = {
  preprocessor: 'Commands are corrected by rule alone',
  summary: 'Long pages are not summarised',
  agent: 'No hosted runs, "world agent" or "world converse"',
};

const LOOPBACK_URL = /^https?:\/\/(localhost|127\.[\d.]+|\[::1\])([:/]|$)/i;

export type Role = keyof typeof WITHOUT_MODEL;

export async function checkModel(settings: Settings, role: Role, signal: AbortSignal): Promise<Finding> {
  const choice = settings.models.forRole(role);
  if (!choice) return off(`${WITHOUT_MODEL[role]}. Set OPENAI_API_KEY, or ${role.toUpperCase()}_BASE_URL.`);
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
