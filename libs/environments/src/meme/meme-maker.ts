import type { Metering } from '@world/llm';
import type { CommandContext } from '@world/sdk';

export type MakerContext = Pick<CommandContext & Metering, 'agent' | 'signal' | 'meter'>;

export interface Idea {
  picture: string;
  caption?: string;
}

export interface Meme {
  url: string;
  /** One that the service wrote. */
  caption?: string;
  /** Set if the picture is ours to keep. */
  expiresAt?: number;
}

/** A service that turns an idea into a picture at a URL. */
export interface MemeMaker {
  make(idea: Idea, context: MakerContext): Promise<Meme>;
  /** Throws what is wrong with the set-up, or says what was found. It spends nothing. */
  probe(signal: AbortSignal): Promise<string>;
}

export function promptFor({ picture, caption }: Idea): string {
  return caption && caption !== picture
    ? `${picture}\n\nIt will be posted with the caption: ${caption}`
    : picture;
}
