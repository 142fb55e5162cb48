import { isRecord, withDeadline } from '@world/common';
import { APIError, type OpenAI } from 'openai';
import { Failures, type KeyAdvice } from './failures';
import { createSdk } from './sdk';
import type { Message, Reply, TurnOptions } from './turn';
import { bytesOf, WorkspaceClient } from './workspace-client';

const MODEL = 'world-interface';
const ANSWER_TIMEOUT_MS = 30_000;

export interface RequestOptions {
  body?: object;
  /** A value that is undefined is left out. */
  query?: Record<string, string | number | undefined>;
  headers?: Record<string, string>;
  signal?: AbortSignal;
  /** Default: 30 s. */
  timeoutMs?: number;
}

/** The field that a gateway adds to a completion, and to the last chunk of a stream. */
interface WorldField {
  world?: Pick<Reply, 'commands'>;
}

/**
 * A gateway, called with one key. It sends each request once. A call that fails throws a `VendorError` that says what
 * to do, and one that is aborted throws its signal's reason.
 */
export class GatewayClient {
  readonly url: string;
  readonly workspace: WorkspaceClient;
  private readonly sdk: OpenAI;
  private readonly failures: Failures;
  readonly #key?: string;

  /** `url` may end in `/v1`, since people paste the one that they gave their OpenAI client. */
  constructor({ url, key }: { url: string; key?: string }, advice: KeyAdvice = {}) {
    this.url = url.replace(/\/+$/, '').replace(/\/v1$/, '');
    this.#key = key;
    this.sdk = createSdk(`${this.url}/v1`, key);
    this.failures = new Failures(this.url, key, advice);
    this.workspace = new WorkspaceClient(this.sdk, this.failures);
  }

  /** Runs the last message as a command. It sets no deadline, since the gateway bounds the wait for a command. */
  async run(messages: readonly Message[], options: TurnOptions = {}): Promise<Reply> {
    const { agent, dryRun, bare, opening, idempotencyKey, onText, signal } = options;
    // Unlike a header, `user` can hold any name, such as an emoji.
    const body = { model: MODEL, user: agent, messages: [...messages] };
    const headers = {
      'Idempotency-Key': idempotencyKey,
      'X-World-Dry-Run': dryRun ? 'true' : undefined,
      'X-World-Frame': bare ? 'none' : undefined,
      'X-World-Opening': opening,
    };
    try {
      return await (onText
        ? this.stream(body, { headers, signal }, onText)
        : this.complete(body, { headers, signal }));
    } catch (error) {
      signal?.throwIfAborted();
      throw this.failures.of(error);
    }
  }

  /** Calls any route that answers with a JSON object, such as `/admin/keys`. */
  request<Body>(
    method: 'get' | 'post' | 'patch' | 'delete',
    path: string,
    { timeoutMs = ANSWER_TIMEOUT_MS, signal, ...options }: RequestOptions = {},
  ): Promise<Body> {
    return withDeadline({ timeoutMs, signal, late: () => this.failures.late(timeoutMs) }, async (scope) => {
      const { data, response } = await this.sdk[method]<unknown>(this.url + path, {
        ...options,
        signal: scope.signal,
      })
        .withResponse()
        .catch((error: unknown) => Promise.reject(this.failures.of(error)));
      if (!isRecord(data)) throw this.failures.notAGateway(response.status);
      return data as Body;
    });
  }

  /** Calls a route that answers with a file. The bytes fail, and never end early, if the connection breaks. */
  async download(path: string, timeoutMs: number): Promise<AsyncIterable<Uint8Array>> {
    const { patientFetch } = await import('./patient-fetch.js');
    const response = await createSdk(this.url, this.#key, patientFetch)
      .get(this.url + path, { timeout: timeoutMs })
      .asResponse()
      .catch((error: unknown) => Promise.reject(this.failures.of(error)));
    if (!response.headers.has('content-disposition')) throw this.failures.notAGateway(response.status);
    return bytesOf(response, this.failures);
  }

  /** Resolves if a gateway is there and takes this agents' key. Any other server is the fault `malformed`. */
  async probe(options?: Pick<RequestOptions, 'signal' | 'timeoutMs'>): Promise<void> {
    const { data } = await this.request<{ data?: unknown }>('get', '/v1/models', options);
    const isGateway = Array.isArray(data) && data.some((model) => isRecord(model) && model.id === MODEL);
    if (!isGateway) throw this.failures.notAGateway(200);
  }

  private async complete(
    body: OpenAI.ChatCompletionCreateParamsNonStreaming,
    options: OpenAI.RequestOptions,
  ): Promise<Reply> {
    const completion: (Partial<OpenAI.ChatCompletion> & WorldField) | undefined =
      await this.sdk.chat.completions.create(body, options);
    const screen = completion?.choices?.[0]?.message?.content;
    if (!completion?.world || typeof screen !== 'string') throw this.failures.notAGateway(200);
    return { screen, commands: completion.world.commands };
  }

  private async stream(
    body: OpenAI.ChatCompletionCreateParamsNonStreaming,
    options: OpenAI.RequestOptions,
    onText: (text: string) => void,
  ): Promise<Reply> {
    const { data, response } = await this.sdk.chat.completions
      .create({ ...body, stream: true }, options)
      .withResponse();
    if (!response.headers.get('content-type')?.includes('event-stream')) {
      data.controller.abort();
      throw this.failures.notAGateway(response.status);
    }

    let screen = '';
    let commands: Reply['commands'] | undefined;
    try {
      for await (const { choices, world } of data as AsyncIterable<OpenAI.ChatCompletionChunk & WorldField>) {
        const text = choices[0]?.delta.content ?? '';
        if (text) onText(text);
        screen += text;
        commands ??= world?.commands;
      }
    } catch (error) {
      // A broken connection, like a closed one, matters only if the last chunk is missing.
      if (error instanceof APIError) throw error;
    }
    if (!commands) throw this.failures.cutOff();
    return { screen, commands };
  }
}
