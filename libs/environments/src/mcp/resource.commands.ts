import { messageOf, withDeadline } from '@world/common';
import { aside, type Command, CommandError, type OsContext } from '@world/sdk';
import { resourceLine, resourceText, shown } from './content-text';
import { isUnknownMethod, lateError, Refusal } from './failures';
import { allPages, type Ask, isCutShort, resourceContents, resourceList, templateList } from './protocol';
import { wholeResources } from './whole-content';
import { plainLine } from './wording';

/** An old server may never answer a method that it does not know. */
const TEMPLATES_MS = 5000;
const REASON_CHARACTERS = 200;

export function resourceCommands(server: string, ask: Ask): Command[] {
  return [
    {
      name: 'list_resources',
      summary: 'List its resources',
      effect: 'read',
      otherFlags: 'refuse',
      async run(_input, { signal, piped }: OsContext) {
        const pages = await allPages(ask, 'resources/list', resourceList, signal).catch(noneIfUnknown);
        if (piped && isCutShort(pages)) throw new CommandError('It has more resources than can be listed.');
        const listed = pages.flatMap(({ resources }) => resources.map(resourceLine));
        const lines = [...listed, ...(await templateLines(ask, signal, listed.length > 0, piped))];
        return lines.length > 0
          ? shown(server, lines.join('\n'))
          : { output: aside('It lists no resources.') };
      },
    },
    {
      name: 'read_resource',
      summary: 'Show a resource',
      text: { name: 'uri', flag: 'uri' },
      flags: { uri: { summary: 'Its address, or that of a template with each {part} filled in' } },
      effect: 'read',
      otherFlags: 'refuse',
      async run({ text, flags: { uri = text } }, { signal, piped }: OsContext) {
        const request = { method: 'resources/read', params: { uri } };
        const { contents } = await ask(request, resourceContents, signal);
        if (piped) return wholeResources(server, contents);
        return shown(server, contents.map(resourceText).join('\n'));
      },
    },
  ];
}

/** On a screen, a failure here becomes a line, so that it does not cost the resources that were listed. */
async function templateLines(
  ask: Ask,
  signal: AbortSignal,
  hasResources: boolean,
  piped: boolean,
): Promise<string[]> {
  const deadline = { timeoutMs: TEMPLATES_MS, signal, late: lateError };
  try {
    const pages = await withDeadline(deadline, (scope) =>
      allPages(ask, 'resources/templates/list', templateList, scope.signal),
    ).catch(noneIfUnknown);
    const lines = pages
      .flatMap(({ resourceTemplates }) => resourceTemplates)
      .map((template) => resourceLine({ ...template, uri: template.uriTemplate }));
    return lines.length > 0 ? ['Templates, to read with each {part} filled in:', ...lines] : [];
  } catch (error) {
    signal.throwIfAborted();
    // Servers that have no templates refuse with all sorts of codes.
    if (hasResources && error instanceof Refusal) return [];
    const problem = `Its templates could not be listed: ${plainLine(messageOf(error), REASON_CHARACTERS)}`;
    if (piped) throw new CommandError(problem);
    return [problem];
  }
}

function noneIfUnknown(error: unknown): never[] {
  if (isUnknownMethod(error)) return [];
  throw error;
}
