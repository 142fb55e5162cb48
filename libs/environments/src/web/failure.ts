import { type Redactor, shorten } from '@world/common';
import { CommandError, type CommandContext, type CommandErrorOptions, outside } from '@world/sdk';
import { errorBodyOf, redirectNote, type WebError } from '@world/web';

export const SOURCE = 'web';
const SHOWN_CHARACTERS = 1500;

/** What a command's error says of a failed request to `url`, with the server's own explanation if it sent one. */
export async function failureOf(
  error: WebError,
  url: string,
  { agent, signal }: CommandContext,
  redactor: Redactor,
  { advice, ...options }: CommandErrorOptions & { advice?: string },
): Promise<CommandError> {
  const body = await errorBodyOf(error, { account: agent.account, signal });
  const redirect = error.answer && redirectNote(url, error.answer.url);
  const message = [error.message, advice].filter(Boolean).join(' ');
  return new CommandError(redirect ? `${message}\n${redirect}` : message, {
    ...options,
    code: error.code,
    // A secret would not be recognised once it was cut.
    output: body && outside(SOURCE, shorten(redactor.hide(body), SHOWN_CHARACTERS)),
  });
}
