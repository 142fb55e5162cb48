import type { Conversation, TurnResult } from '@world/os';

const CHARACTERS_PER_TOKEN = 4;

/** What every wire format tells of a finished request. */
export interface Answer {
  text: string;
  tokens: { input: number; output: number };
  /** The `world` field. */
  world: object;
}

/** The tokens are an estimate: no model reads the text, so there is no true count. */
export function answerOfTurn({ screen, commands }: TurnResult, { characters }: Conversation): Answer {
  const tokens = {
    input: Math.ceil(characters / CHARACTERS_PER_TOKEN),
    output: Math.ceil(screen.length / CHARACTERS_PER_TOKEN),
  };
  return { text: screen, tokens, world: { commands } };
}
