import type { Node } from 'jsonc-parser';
import { ConfigFile } from './config-file';

export interface StdioEndpoint {
  type: 'stdio';
  command: string;
  args: string[];
  env: Record<string, string>;
  envFile?: string;
  cwd?: string;
}

export interface HttpEndpoint {
  /** `http` is Streamable HTTP, or the older SSE transport if the server turns out to speak that. */
  type: 'http' | 'sse';
  url: string;
  headers: Record<string, string>;
}

export type Endpoint = StdioEndpoint | HttpEndpoint;

export interface ServerConfig {
  /** The name of its environment. */
  name: string;
  description?: string;
  /** With its `${VARIABLES}` still in it: only the process that connects needs their values. */
  endpoint: Endpoint;
  disabledTools: string[];
  timeoutSeconds?: number;
}

const MAX_TIMEOUT_SECONDS = 86_400;

/** Reads the servers of a file as Claude Desktop, Cursor or VS Code keep it. Other fields are ignored. */
export function readServerConfigs(path: string): ServerConfig[] {
  const file = new ConfigFile(path);
  const servers =
    file.find(file.root, 'mcpServers', 'servers') ??
    file.find(file.find(file.root, 'mcp'), 'servers') ??
    file.fail(file.root, 'has no "mcpServers" object');

  const configs = new Map<string, ServerConfig>();
  for (const [key, entry] of file.entries(servers)) {
    if (file.boolean(file.find(entry, 'disabled')) || file.boolean(file.find(entry, 'enabled')) === false) {
      continue;
    }
    const name = toEnvironmentName(key) || file.fail(entry, 'needs a name with Latin letters or digits');
    if (configs.has(name)) file.fail(entry, `would be a second environment named "${name}"`);
    configs.set(name, {
      name,
      description: file.string(file.find(entry, 'description')),
      endpoint: readEndpoint(file, entry),
      disabledTools: file.strings(file.find(entry, 'disabledTools')),
      timeoutSeconds: readTimeout(file, file.find(entry, 'timeoutSeconds')),
    });
  }
  return [...configs.values()];
}

function readEndpoint(file: ConfigFile, entry: Node): Endpoint {
  const text = (...keys: string[]) => file.string(file.find(entry, ...keys))?.trim() || undefined;
  const command = text('command');
  if (command) {
    return {
      type: 'stdio',
      command,
      args: file.strings(file.find(entry, 'args')),
      env: file.record(file.find(entry, 'env')),
      envFile: text('envFile'),
      cwd: text('cwd'),
    };
  }
  const url = text('url', 'serverUrl', 'httpUrl') ?? file.fail(entry, 'needs a "command" or a "url"');
  if (!/^(https?:\/\/|\$\{)/i.test(url)) {
    file.fail(entry, 'needs a "url" that begins with http:// or https://');
  }
  const type = text('type')?.toLowerCase() === 'sse' ? 'sse' : 'http';
  return { type, url, headers: file.record(file.find(entry, 'headers')) };
}

function readTimeout(file: ConfigFile, node: Node | undefined): number | undefined {
  if (!node) return undefined;
  const seconds = Number(file.string(node));
  if (seconds > 0 && seconds <= MAX_TIMEOUT_SECONDS) return seconds;
  return file.fail(node, `must be a number above 0 and at most ${MAX_TIMEOUT_SECONDS}`);
}

function toEnvironmentName(key: string): string {
  const words = key
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .match(/[a-z0-9][a-z0-9_-]*/g);
  return words?.join('-') ?? '';
}
