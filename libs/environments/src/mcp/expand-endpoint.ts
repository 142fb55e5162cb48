import { readTextFile } from '@world/config';
import { parse } from 'dotenv';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import type { Endpoint } from './server-config';

export type Variables = Readonly<Record<string, string | undefined>>;

const REFERENCE = /\$\{(?:env:)?([\w:.-]+?)(?::-([^}]*))?\}/g;

interface Expanded {
  endpoint: Endpoint;
  /** Whatever in the entry may be a secret. */
  secrets: string[];
}

/** Fills in `${NAME}`, `${env:NAME}` and `${NAME:-default}`. Throws for one that has no value. */
export function expandEndpoint(written: Endpoint, variables: Variables): Expanded {
  const known: Variables = { workspaceFolder: process.cwd(), userHome: homedir(), ...variables };
  const used: string[] = [];
  const expand = (text: string) =>
    text.replace(REFERENCE, (reference, name: string, fallback?: string) => {
      const value = known[name] || fallback;
      if (value === undefined) throw new Error(`${reference} is not set`);
      if (variables[name]) used.push(value);
      return value;
    });
  const endpoint = fill(written, expand);

  const own =
    endpoint.type === 'stdio' ? Object.values(endpoint.env) : [endpoint.url, ...tokensOf(endpoint.headers)];
  return { endpoint, secrets: [...own, ...used] };
}

function fill(endpoint: Endpoint, expand: (text: string) => string): Endpoint {
  const expandAll = (record: Record<string, string>) =>
    Object.fromEntries(Object.entries(record).map(([key, value]) => [key, expand(value)]));
  if (endpoint.type !== 'stdio') {
    return { ...endpoint, url: expand(endpoint.url), headers: expandAll(endpoint.headers) };
  }

  const expandPath = (text: string) => expand(text.replace(/^~(?=$|[/\\])/, homedir));
  const { command, args, env, envFile, cwd } = endpoint;
  // Cursor takes a whole command line in `command`.
  const isLine = args.length === 0 && !existsSync(expandPath(command));
  const [program = '', ...rest] = (isLine ? command.split(/\s+/) : [command, ...args]).map(expandPath);
  return {
    type: 'stdio',
    command: program,
    args: rest,
    env: { ...(envFile ? parse(readTextFile(expandPath(envFile))) : {}), ...expandAll(env) },
    cwd: cwd && expandPath(cwd),
  };
}

/** The last word of each header: the token of `Bearer <token>`. */
function tokensOf(headers: Record<string, string>): string[] {
  return Object.values(headers).map((value) => value.split(' ').at(-1)!);
}
