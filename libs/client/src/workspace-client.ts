import { isRecord } from '@world/common';
import { posix } from 'node:path';
import type { OpenAI } from 'openai';
import type { Failures } from './failures';

const ROOT = '/workspace';
/** Just over what a gateway allows an upload and the write that follows. */
const TIMEOUT_MS = 65 * 60_000;

type Bytes = AsyncIterable<Uint8Array>;

export interface FileOptions {
  agent?: string;
  signal?: AbortSignal;
}

export interface ReadOptions extends FileOptions {
  /** Of an earlier call that was pending, for its result. */
  job?: string;
}

export interface FileEntry {
  name: string;
  type: string;
  size: number;
  modified: string;
}

/** It awaits approval if it is `held`, and is otherwise still running. */
export interface Pending {
  status: 'pending';
  job: string;
  held: boolean;
}

export type Done<Facts> = Pending | ({ status: 'ok' } & Facts);

/** Agents' files on a gateway. Bytes are streamed both ways. */
export class WorkspaceClient {
  /** @internal Left out of the package's types, whose users may not have openai. */
  constructor(
    private readonly sdk: OpenAI,
    private readonly failures: Failures,
  ) {}

  /** With a `size`, a file that is too large is refused before it is sent. */
  async put(
    path: string,
    { bytes, size }: { bytes: Bytes; size?: number },
    options: FileOptions = {},
  ): Promise<Done<{ path: string; size: number }>> {
    const headers = { 'content-type': 'application/octet-stream', 'content-length': size?.toString() };
    return this.json(await this.call('put', urlOf(path), options, { body: bytes, headers }));
  }

  /** The bytes fail, and never end early, if the connection breaks. */
  async get(path: string, options: ReadOptions = {}): Promise<Done<{ bytes: Bytes }>> {
    const response = await this.call('get', urlOf(path), options);
    if (response.status === 202) return this.json(response);
    if (response.headers.has('content-disposition')) {
      return { status: 'ok', bytes: bytesOf(response, this.failures) };
    }
    await this.entriesOf(response);
    throw new Error(`${path} is a folder.`);
  }

  async list(path = '', options: ReadOptions = {}): Promise<Done<{ data: FileEntry[] }>> {
    const response = await this.call('get', `${urlOf(path)}/`, options);
    return response.status === 202
      ? this.json(response)
      : { status: 'ok', data: await this.entriesOf(response) };
  }

  async delete(path: string, options: FileOptions = {}): Promise<Done<{ path: string }>> {
    return this.json(await this.call('delete', urlOf(path), options));
  }

  private async call(
    method: 'get' | 'put' | 'delete',
    url: string,
    { agent, job, signal }: ReadOptions,
    { body, headers }: { body?: Bytes; headers?: Record<string, string | undefined> } = {},
  ): Promise<Response> {
    try {
      return await this.sdk[method](url, {
        body,
        // A header holds bytes, which the gateway reads as UTF-8.
        headers: { ...headers, 'X-World-Agent': agent && Buffer.from(agent).toString('latin1') },
        query: job === undefined ? undefined : { job },
        signal,
        timeout: TIMEOUT_MS,
        // Otherwise `fetch` keeps a copy of the whole body, to send it again.
        fetchOptions: { redirect: 'error' },
      }).asResponse();
    } catch (error) {
      signal?.throwIfAborted();
      throw this.failures.of(error);
    }
  }

  private async json<Body>(response: Response, field = 'status'): Promise<Body> {
    const body: unknown = await response.json().catch(() => undefined);
    if (!isRecord(body) || !(field in body)) throw this.failures.notAGateway(response.status);
    return body as Body;
  }

  private async entriesOf(response: Response): Promise<FileEntry[]> {
    return (await this.json<{ data: FileEntry[] }>(response, 'data')).data;
  }
}

export async function* bytesOf(response: Response, failures: Failures): Bytes {
  try {
    yield* (response.body ?? []) as Bytes;
  } catch {
    throw failures.downloadCutOff();
  }
}

/** Resolved here, since a URL with `..` in it would lead to another route. */
function urlOf(path: string): string {
  const [first, ...names] = posix.resolve(ROOT, path).split('/').slice(1);
  if (`/${first}` !== ROOT) throw new Error(`${path} is outside the workspace.`);
  return [ROOT, ...names.map(encodeURIComponent)].join('/');
}
