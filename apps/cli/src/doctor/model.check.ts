import type { Settings } from '@world/config';
import { createChatModel, modelNameOf } from '@world/llm';
import { type Finding, off, ok } from './examine';

/** What goes without a model for each role. The `exo` and `sydney` environments check their own. */
export const WITHOUT_MODEL = {
  preprocessor: 'Commands are corrected by rule alone',
  summary: 'Long pages are not summarised',
  agent: 'No "world agent" or "world converse"',
};

export type Role = keyof typeof WITHOUT_MODEL;

export async function checkModel(settings: Settings, role: Role, signal: AbortSignal): Promise<Finding> {
  const choice = settings.models.forRole(role);
  if (!choice) return off(`${WITHOUT_MODEL[role]}. Set OPENAI_API_KEY, or ${role.toUpperCase()}_BASE_URL.`);
  await createChatModel(choice).probe(signal);
  return ok(`${modelNameOf(choice)} (${choice.provider}); its host answers.`);
}
