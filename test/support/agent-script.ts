export const world = (input) => ({ step: 'action', tool: 'world', input });
export const output = (content) => ({ step: 'output', content });

/** A task that spells out the model's replies, for `followScript`. A string is a command. */
export const script = (...replies) =>
  `SCRIPT ${JSON.stringify(replies.map((reply) => (typeof reply === 'string' ? world(reply) : reply)))}`;

/**
 * A model that plays the script in its system message, whichever run or worker asks and however often. When that
 * has run out, its output is the last thing that it was told.
 */
export function followScript({ messages }) {
  const replies = JSON.parse(/^SCRIPT (.*)$/m.exec(messages[0].content)?.[1] ?? '[]');
  const turn = messages.filter(({ role }) => role === 'assistant').length;
  const told = messages.at(-1).content.split('\n');
  const lastWords = told.map((line) => (line.startsWith('{"step"') ? JSON.parse(line).content : line));
  return JSON.stringify(replies[turn] ?? output(lastWords.join('\n')));
}
