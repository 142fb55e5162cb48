import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { SSEClientTransport } from '@modelcontextprotocol/sdk/client/sse.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import { McpError, ToolListChangedNotificationSchema } from '@modelcontextprotocol/sdk/types.js';
import { type RedactingStream, type Redactor, withDeadline } from '@world/common';
import { EventEmitter } from 'node:events';
import type { Readable } from 'node:stream';
import { httpStatusOf, Refusal } from './failures';
import { allPages, type Ask, type Tool, toolList } from './protocol';
import type { Endpoint } from './server-config';

/** Long enough for `npx` to download a server. */
const CONNECT_MS = 60_000;
const LIST_MS = 20_000;
/** A request's deadline is its signal. This is the longest timer, in place of the SDK's 60 s. */
const NO_TIMEOUT = 2 ** 31 - 1;
const STDERR_CHARACTERS = 1000;

const late = () => new Error('it did not answer in time');

export interface Offer {
  tools: Tool[];
  hasResources: boolean;
  instructions?: string;
}

/** One connection to a server. It emits `closed`, and `doubt` when its tools may have changed or it may be gone. */
export class Session extends EventEmitter<{ closed: []; doubt: [] }> {
  pending = 0;
  private client!: Client;
  private stderr = '';
  private readonly stderrFilter: RedactingStream;
  private closed = false;
  private readonly closing = new AbortController();

  constructor(
    private readonly endpoint: Endpoint,
    redactor: Redactor,
  ) {
    super();
    this.stderrFilter = redactor.stream();
  }

  /** The end of what a stdio server printed, for the operator. Call it once, when the session is over. */
  lastOutput(): string {
    return (this.stderr + this.stderrFilter.flush()).trim();
  }

  /**
   * An HTTP server that has restarted turns its old sessions away unread, so even a risky call can be sent again.
   * The protocol's sign is a 404. Many send a 400, which has other causes too, and counts only if it names this one.
   */
  isForgotten(error: unknown): boolean {
    if (this.client.transport?.sessionId === undefined) return false;
    const status = httpStatusOf(error);
    return status === 404 || (status === 400 && /session|not initialized/i.test((error as Error).message));
  }

  async open(): Promise<void> {
    try {
      await this.connect(this.endpoint);
    } catch (error) {
      const mayBeOlder = this.endpoint.type === 'http' && [400, 404, 405].includes(httpStatusOf(error) ?? 0);
      if (!mayBeOlder || this.closed) throw error;
      await this.connect({ ...this.endpoint, type: 'sse' }).catch(() => Promise.reject(error as Error));
    }
    this.client.onclose = () => {
      this.closed = true;
      this.emit('closed');
    };
    this.client.setNotificationHandler(ToolListChangedNotificationSchema, () => void this.emit('doubt'));
    // Over HTTP, an error is the only sign of a server that has gone. Over stdio it is a stray line of output.
    if (this.endpoint.type !== 'stdio') this.client.onerror = () => this.emit('doubt');
  }

  async offer(): Promise<Offer> {
    const { tools, resources } = this.client.getServerCapabilities() ?? {};
    // The grace lets a late listing end first, so that it no longer counts as pending.
    const deadline = { timeoutMs: LIST_MS, late, graceMs: 1000 };
    const list = () =>
      withDeadline(deadline, ({ signal }) => allPages(this.ask, 'tools/list', toolList, signal));
    const pages = resources && !tools ? [] : await list();
    const listed = pages.flatMap((page) => page.tools).filter((tool) => tool !== null);
    return {
      tools: [...new Map(listed.map((tool) => [tool.name, tool])).values()],
      hasResources: Boolean(resources),
      instructions: this.client.getInstructions(),
    };
  }

  readonly ask: Ask = async (request, shape, signal) => {
    signal.throwIfAborted();
    // The SDK never stops listening to a signal, and would cancel a request long after its answer.
    const own = new AbortController();
    const abort = () => own.abort(signal.reason);
    signal.addEventListener('abort', abort);
    this.pending++;
    try {
      return await this.client.request(request, shape, { signal: own.signal, timeout: NO_TIMEOUT });
    } catch (error) {
      // The SDK's codes for its own failures are ones that servers use too.
      const answered = error instanceof McpError && !this.closed && !signal.aborted;
      throw answered ? new Refusal(error.message.replace(/^(MCP error -?\d+: )+/, '')) : error;
    } finally {
      this.pending--;
      signal.removeEventListener('abort', abort);
    }
  };

  async close(): Promise<void> {
    this.closed = true;
    this.closing.abort(new Error('it closed the connection'));
    await this.client.close();
  }

  private async connect(endpoint: Endpoint): Promise<void> {
    this.client = new Client({ name: 'world-interface', version: '1' });
    // The SDK's own timeout does not cover opening an SSE stream.
    await withDeadline({ timeoutMs: CONNECT_MS, late, signal: this.closing.signal }, () =>
      this.client.connect(this.transportFor(endpoint)),
    );
  }

  private transportFor(endpoint: Endpoint): Transport {
    if (endpoint.type !== 'stdio') {
      const Http = endpoint.type === 'sse' ? SSEClientTransport : StreamableHTTPClientTransport;
      return new Http(new URL(endpoint.url), { requestInit: { headers: endpoint.headers } });
    }
    // Beside `env`, the SDK passes on only what any program needs, such as PATH and HOME.
    const transport = new StdioClientTransport({ ...endpoint, stderr: 'pipe' });
    (transport.stderr as Readable).setEncoding('utf8').on('data', (text: string) => {
      this.stderr = (this.stderr + this.stderrFilter.push(text)).slice(-STDERR_CHARACTERS);
    });
    return transport;
  }
}
