import { shorten } from '@world/common';
import type { Completer, Source } from '@world/llm';
import { CommandError, type OsContext, outside, type Result } from '@world/sdk';
import { offerFirstLink } from '../open-hint';

const SOURCE = 'search';
const MAX_ANSWER_TOKENS = 1500;
const MAX_TITLE_CHARACTERS = 120;
const CUT_OFF = 'The answer was cut off at its length limit.';

/** Streams the answer, then lists its sources under the numbers that its citations use. */
export async function answer(model: Completer, question: string, context: OsContext): Promise<Result> {
  const { sources: found, truncated } = await model.complete({
    messages: [{ role: 'user', content: question }],
    webSearch: true,
    maxTokens: MAX_ANSWER_TOKENS,
    signal: context.signal,
    buffered: !context.live,
    onText: (text) => context.write(outside(SOURCE, text)),
  });
  if (truncated && context.piped) throw new CommandError(`${CUT_OFF} Ask a narrower question.`);
  const sources = inCitedOrder(found);
  const lines = sources.map((source) =>
    formatSource(source, context.piped ? Infinity : MAX_TITLE_CHARACTERS),
  );
  return {
    output: [
      ...(sources.length > 0 ? [outside(SOURCE, `\n\nSources:\n${lines.join('\n')}`)] : []),
      ...(truncated ? [CUT_OFF] : []),
    ],
    hints: offerFirstLink(sources[0]?.url ?? ''),
  };
}

/** Pages that were only fetched have no number, and come last. Only a list with no numbers at all is counted. */
function inCitedOrder(sources: Source[]): Source[] {
  const numbered = sources.filter(({ id }) => id !== undefined).sort((a, b) => a.id! - b.id!);
  if (numbered.length === 0) return sources.map((source, index) => ({ ...source, id: index + 1 }));
  const listed = new Set(numbered.map(({ url }) => url));
  return [...numbered, ...sources.filter(({ url }) => !listed.has(url))];
}

function formatSource({ id, title, url }: Source, longestTitle: number): string {
  const name = title === url ? '' : shorten(title, longestTitle);
  return `${id === undefined ? '-' : `[${id}]`} ${name} ${url}`.replace(/\s+/g, ' ');
}
