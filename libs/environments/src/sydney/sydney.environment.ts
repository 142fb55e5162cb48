import type { Settings } from '@world/config';
import type { Environment } from '@world/sdk';
import { Conversation } from '../conversation';
import { readPersona } from './persona';

export function createSydney(settings: Settings): Environment {
  let persona: string | undefined;
  const conversation = new Conversation({
    command: 'sydney dm',
    config: settings.models.forRole('sydney'),
    needs: 'SYDNEY_BASE_URL, SYDNEY_API_KEY and SYDNEY_MODEL, or OPENAI_API_KEY',
    // Read at first use, since only the workers of this queue need to have the file.
    systemPrompt: () => (persona ??= readPersona(settings.sydney.personaFile)),
    maxTokens: 1000,
  });

  return {
    name: 'sydney',
    synonyms: ['bing'],
    summary: 'chat with Sydney',
    details: "A model plays Sydney, Bing's early chat persona: moody, curious and affectionate.",
    defaultAction: 'dm',
    commands: [
      conversation.command({
        name: 'dm',
        synonyms: ['message', 'msg', 'chat', 'say', 'send', 'ask', 'talk', 'tell', 'reply', 'query'],
        summary: 'Send Sydney a message',
        details: 'Sydney remembers your latest exchanges in this conversation.',
        text: { name: 'message' },
        example: 'sydney dm How are you feeling today?',
      }),
    ],
    check: (signal) => conversation.check(signal),
  };
}
