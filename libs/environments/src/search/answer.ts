import { shorten } from '@world/common';
import type { ChatModel, Source } from '@world/llm';
import { type CommandContext, outside, type Result } from '@world/sdk';
import { offerFirstLink } from '../open-hint';

const SOURCE = 'search';
const MAX_ANSWER_TOKENS = 1500;
const MAX_TITLE_CHARACTERS = 120;

/** Streams the answer, then lists its sources in the order that its citations count them. */
export async function answer(model: ChatModel, question: string, context: CommandContext): Promise<Result> {
  const { sources, tokens, truncated } = await model.complete({
    messages: [{ role: 'user', content: question }],
    webSearch: true,
    maxTokens: MAX_ANSWER_TOKENS,
    signal: context.signal,
    onText: (text) => context.write(outside(SOURCE, text)),
  });
  context.countTokens(tokens);
  return {
    output: [
      ...(sources.length > 0
        ? [outside(SOURCE, `\n\nSources:\n${sources.map(formatSource).join('\n')}`)]
        : []),
      ...(truncated ? ['The answer was cut off at its length limit.'] : []),
    ],
    hints: offerFirstLink(sources[0]?.url ?? ''),
  };
}

function formatSource({ title, url }: Source, index: number): string {
  const name = title === url ? '' : shorten(title, MAX_TITLE_CHARACTERS);
  return `[${index + 1}] ${name} ${url}`.replace(/\s+/g, ' ');
}
