import type { Settings } from '@world/config';
import type { Environment } from '@world/sdk';
import type { Store } from '@world/store';
import { createBrowserEnvironments } from './browser/browser.environment';
import { createExo } from './exo/exo.environment';
import { createFile } from './file/file.environment';
import { createWorkspaces } from './file/workspaces.environment';
import { createMcpEnvironments } from './mcp/mcp.environment';
import { createMeme } from './meme/meme.environment';
import { createSearch } from './search/search.environment';
import { createShell } from './shell/shell.environment';
import { createSydney } from './sydney/sydney.environment';
import { createTwitter } from './twitter/twitter.environment';
import { createWeb } from './web/web.environment';

export { TABS_QUEUE } from './browser/browser.environment';
export { WORKSPACES } from './file/workspaces.environment';
export { SANDBOX_CHECK, sandboxReportIn } from './shell/sandbox-report';

/** The built-in environments that give up their name to a plugin or an MCP server that has it. */
export const YIELDED_NAMES = ['file', 'inbox', 'agent', 'browser'];

/** The environments that ship with the product, in the order that help lists them. Making them starts nothing. */
export function builtInEnvironments(settings: Settings, store: Store): Environment[] {
  const environments = [
    createExo(settings, store),
    createSearch(settings),
    createWeb(settings, store),
    ...createBrowserEnvironments(settings, store),
    createSydney(settings),
    createMeme(settings, store),
    createTwitter(settings, store),
    createFile(settings, store),
    createWorkspaces(settings, store),
    ...(settings.shell.sandbox === 'off' ? [] : [createShell(settings, store)]),
  ];
  return [...environments, ...createMcpEnvironments(settings, environments)];
}
