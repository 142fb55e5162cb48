import type { Command, OsContext } from '@world/sdk';
import { resultText, shown } from './content-text';
import { Refusal } from './failures';
import { type Ask, type Tool, toolResult } from './protocol';
import { resourceCommands } from './resource.commands';
import type { ServerConfig } from './server-config';
import type { Listing } from './session';
import { flagsOf } from './tool-flags';
import { wholeResult } from './whole-content';
import { firstSentence, plainLine, withTypableNames } from './wording';

const DETAILS_CHARACTERS = 3000;

/** A command for each tool, and two more for a server that has resources. */
export function commandsOf({ tools, hasResources }: Listing, config: ServerConfig, ask: Ask): Command[] {
  const commands = [
    ...tools
      .filter(({ name }) => !config.disabledTools.includes(name))
      .map((tool) => toolCommand(tool, config.name, ask)),
    ...(hasResources ? resourceCommands(config.name, ask) : []),
  ];
  return withTypableNames(commands, ({ name }) => name).map(([name, command]) => ({
    ...command,
    name,
    timeoutSeconds: config.timeoutSeconds,
    async run(input, context) {
      try {
        return await command.run(input, context);
      } catch (error) {
        if (error instanceof Refusal) return shown(config.name, error.message, true);
        throw error;
      }
    },
  }));
}

function toolCommand(tool: Tool, server: string, ask: Ask): Command {
  const { flags, otherFlags, text, toArguments } = flagsOf(tool.inputSchema);
  const description = tool.description || tool.title || '';
  const summary = firstSentence(description);
  const details = plainLine(description, DETAILS_CHARACTERS);
  return {
    name: tool.name,
    summary: summary || 'No description',
    details: (summary.endsWith('…') ? details : details.slice(summary.length + 1).trim()) || undefined,
    text,
    flags,
    otherFlags,
    effect: tool.annotations?.readOnlyHint ? 'read' : 'risky',
    async run(input, { signal, piped }: OsContext) {
      const params = { name: tool.name, arguments: toArguments(input.flags) };
      const result = await ask({ method: 'tools/call', params }, toolResult, signal);
      if (piped && !result.isError) return wholeResult(server, result);
      return shown(server, resultText(result), Boolean(result.isError));
    },
  };
}
