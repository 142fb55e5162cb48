import { oneLine } from '@world/common';
import type { Findings, Hit } from './search-engine';

const MAX_RESULTS = 10;
const MAX_ANSWERS = 2;

/** Answers, then numbered results; `''` if there are none. */
export function formatFindings({ answers, results }: Findings): string {
  const answerLines = answers
    .filter(({ snippet }) => snippet)
    .slice(0, MAX_ANSWERS)
    .map((answer) => `Answer: ${formatHit(answer, 600)}`);
  const resultLines = results
    .filter(({ url }) => url)
    .slice(0, MAX_RESULTS)
    .map(
      (result, index) => `${index + 1}. ${formatHit({ ...result, title: result.title || 'Untitled' }, 300)}`,
    );
  return [...answerLines, ...resultLines].join('\n\n');
}

function formatHit({ title = '', url = '', snippet = '' }: Hit, snippetLength: number): string {
  return [oneLine(title, 150), oneLine(url, 2000), oneLine(snippet, snippetLength)]
    .filter(Boolean)
    .join('\n');
}
