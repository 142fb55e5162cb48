import { type Command, outside, type Result } from '@world/sdk';
import { resourceLine, resourceText, resultText } from './content-text';
import { Refusal } from './failures';
import { allPages, type Ask, resourceContents, resourceList, type Tool, toolResult } from './protocol';
import type { ServerConfig } from './server-config';
import type { Offer } from './session';
import { flagsOf } from './tool-flags';
import { firstSentence, plainLine, withTypableNames } from './wording';

const DETAILS_CHARACTERS = 3000;

/** A command for each tool, and two more for a server that has resources. */
export function commandsOf({ tools, hasResources }: Offer, config: ServerConfig, ask: Ask): Command[] {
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
  const { flags, text, toArguments } = flagsOf(tool.inputSchema);
  const description = tool.description || tool.title || '';
  const summary = firstSentence(description);
  const details = plainLine(description, DETAILS_CHARACTERS);
  return {
    name: tool.name,
    summary: summary || 'No description',
    details: (summary.endsWith('…') ? details : details.slice(summary.length + 1).trim()) || undefined,
    text,
    flags,
    effect: tool.annotations?.readOnlyHint ? 'read' : 'risky',
    async run(input, { signal }) {
      const params = { name: tool.name, arguments: toArguments(input.flags) };
      const result = await ask({ method: 'tools/call', params }, toolResult, signal);
      return shown(server, resultText(result), Boolean(result.isError));
    },
  };
}

function resourceCommands(server: string, ask: Ask): Command[] {
  return [
    {
      name: 'list_resources',
      summary: 'List its resources',
      effect: 'read',
      async run(_input, { signal }) {
        const pages = await allPages(ask, 'resources/list', resourceList, signal);
        const lines = pages.flatMap(({ resources }) => resources.map(resourceLine));
        return lines.length > 0 ? shown(server, lines.join('\n')) : 'It lists no resources.';
      },
    },
    {
      name: 'read_resource',
      summary: 'Show a resource',
      text: { name: 'uri' },
      effect: 'read',
      async run({ text: uri }, { signal }) {
        const { contents } = await ask(
          { method: 'resources/read', params: { uri } },
          resourceContents,
          signal,
        );
        return shown(server, contents.map(resourceText).join('\n'));
      },
    },
  ];
}

function shown(server: string, text: string, failed = false): Result {
  const silence = failed ? 'It failed, and gave no reason.' : 'Done, with no output.';
  return { output: text ? outside(server, text) : silence, failed };
}
