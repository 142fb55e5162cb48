import type { Catalogue, CommandRequest } from '@world/os';
import type { FastifyReply, FastifyRequest } from 'fastify';

const ROOT = '/workspace';

/** One HTTP request about one path of an agent's workspace. */
export interface FileRequest extends Pick<CommandRequest, 'account' | 'agent'> {
  reply: FastifyReply;
  catalogue: Catalogue;
  /** It begins with `/workspace`, so that no name can pass for a flag. The worker checks where it leads. */
  path: string;
  /** The URL ends with a slash, or names no file. */
  isFolder: boolean;
  dryRun: boolean;
  idempotencyKey?: string;
}

/** What a route's `*` stands for. */
export function placeOf({ params, url }: FastifyRequest): Pick<FileRequest, 'path' | 'isFolder'> {
  const name = ((params as { '*'?: string })['*'] ?? '').replace(/\/+$/, '');
  return { path: name ? `${ROOT}/${name}` : ROOT, isFolder: name === '' || /^[^?]*\/(\?|$)/.test(url) };
}

export type FileAction = 'read' | 'list' | 'write' | 'delete';

export const FLAGS = { read: { raw: 'true' }, list: { json: 'true' }, write: {}, delete: {} };

export function commandOf(
  { account, agent, catalogue, path }: FileRequest,
  action: FileAction,
): CommandRequest {
  const command = catalogue.fileCall(action, path, FLAGS[action]);
  return { account, agent, catalogue, command, cwd: ROOT, piped: action === 'read' || action === 'list' };
}
