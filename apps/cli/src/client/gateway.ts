import { findKeys, type Keys, Settings } from '@world/config';

const ANSWER_TIMEOUT_MS = 30_000;
export const KEY_SETTINGS = { agent: 'WORLD_INTERFACE_KEY', admin: 'WORLD_ADMIN_KEY' } as const;

/** The gateway could not be reached, or refused. The message says what to do about it. */
export class GatewayError extends Error {
  override readonly name = 'GatewayError';

  constructor(
    message: string,
    /** Unset if no answer came. */
    readonly status?: number,
  ) {
    super(message);
  }
}

interface Call {
  body?: object;
  headers?: Record<string, string>;
  /** Default: a deadline. */
  signal?: AbortSignal;
}

/** A running gateway, called with the agents' key or the operators'. */
export class Gateway {
  readonly url: string;
  private readonly key?: string;

  constructor(
    private readonly role: keyof Keys,
    private readonly settings = new Settings(process.env),
  ) {
    // People paste the base URL that they gave their OpenAI client.
    this.url = (settings.server.url ?? settings.server.localUrl).replace(/\/v1$/, '');
    this.key = findKeys(settings)[role];
  }

  /** Resolves with a successful response, whose body is still to be read. */
  async fetch(method: string, path: string, { body, headers, signal }: Call = {}): Promise<Response> {
    const response = await fetch(this.url + path, {
      method,
      headers: {
        ...(this.key && { authorization: `Bearer ${this.key}` }),
        ...(body && { 'content-type': 'application/json' }),
        ...headers,
      },
      body: body && JSON.stringify(body),
      signal: signal ?? AbortSignal.timeout(ANSWER_TIMEOUT_MS),
    }).catch((error: unknown) => {
      throw signal?.aborted ? error : this.unreachable(error as Error);
    });
    if (!response.ok) throw new GatewayError(await this.explain(response), response.status);
    return response;
  }

  async json<Reply>(method: string, path: string, body?: object): Promise<Reply> {
    const response = await this.fetch(method, path, { body });
    return response.json().catch(() => Promise.reject(this.stranger(response))) as Promise<Reply>;
  }

  stranger({ status }: Response): GatewayError {
    return new GatewayError(
      `${this.url} does not answer like a gateway (HTTP ${status}). Check WORLD_URL.`,
      status,
    );
  }

  private unreachable({ cause, message }: Error): GatewayError {
    const { code, message: detail = message } = (cause ?? {}) as Partial<NodeJS.ErrnoException>;
    const reason = code === 'ECONNREFUSED' ? '' : ` (${detail || code})`;
    return new GatewayError(
      `No gateway answers at ${this.url}${reason}. Start one with "world serve" or "npm start", or set WORLD_URL.`,
    );
  }

  private async explain(response: Response): Promise<string> {
    const setting = KEY_SETTINGS[this.role];
    if (response.status === 401 || response.status === 403) {
      return this.key
        ? `The gateway at ${this.url} refused the key. Check ${setting}.`
        : `No key was found in ${this.settings.storage.dataDir}. Set ${setting}, or WORLD_DATA_DIR to the gateway's data folder.`;
    }
    const reply = (await response.json().catch(() => null)) as { error?: { message?: string } } | null;
    return reply?.error?.message ?? this.stranger(response).message;
  }
}
