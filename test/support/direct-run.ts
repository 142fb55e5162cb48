import { VendorError } from '@world/http';
import { Interpreter } from '@world/interpreter';
import { CommandError } from '@world/sdk';
import { unmetered } from './unmetered';

export const agentOf = (account, name = '') => ({ id: `${account}:${name}`, account, name });

/**
 * Runs command lines on an environment with no OS in between. `run(line, agent)` gives `{status, text, hints}`, with
 * outside passages between « and », and for a failure its `error`.
 */
export function directRunner(environment) {
  const interpreter = new Interpreter([environment]);
  return async (line, agent = agentOf('default')) => {
    const { commands: [input] = [] } = interpreter.interpret(line, { exact: true });
    if (!input) throw new Error(`Not a command: ${line}`);
    const command = environment.commands.find(({ name }) => name === input.action);
    const problem = command.validate?.(input);
    if (problem) return { status: 'invalid', text: problem };

    try {
      const context = {
        agent,
        signal: new AbortController().signal,
        history: [],
        countTokens() {},
        ...unmetered(),
      };
      const { output, failed, hints = [] } = await command.run(input, context);
      const parts = [output]
        .flat()
        .map((part) => (part.outside ? `«\n${part.text}\n»` : (part.text ?? part)));
      // As on a screen, passages that follow each other run together.
      return { status: failed ? 'error' : 'ok', text: parts.join('').replaceAll('\n»«\n', ''), hints };
    } catch (error) {
      if (!(error instanceof CommandError || error instanceof VendorError)) throw error;
      const isUnknown = command.effect !== 'read' && (error.options ?? error).uncertain;
      return { status: isUnknown ? 'unknown' : 'error', text: error.message, error };
    }
  };
}
