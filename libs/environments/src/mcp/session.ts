import type {
  CallToolRequestParams,
  Client,
  Tool as FullTool,
  Transport,
} from '@modelcontextprotocol/client';
import { type RedactingStream, type Redactor, withDeadline } from '@world/common';
import { EventEmitter } from 'node:events';
import type { ZodType } from 'zod';
import { httpStatusOf, lateError, objectionOf, Refusal } from './failures';
import { type Connect, handshake } from './handshake';
import { LenientClient } from './lenient-client';
import { allPages, type Ask, type Request, type Tool, toolList } from './protocol';
import type { Endpoint } from './server-config';
import { transportFor } from './transports';
import { isVersionRefused } from './versions';

/** Long enough for `npx` to download a server. */
const CONNECT_MS = 60_000;
const LIST_MS = 20_000;
const RESUBSCRIBE_MS = 10_000;
/** A request's deadline is its signal. This is the longest timer, in place of the SDK's 60 s. */
const NO_TIMEOUT = 2 ** 31 - 1;
const STDERR_CHARACTERS = 1000;

export interface Listing {
  tools: Tool[];
  hasResources: boolean;
  instructions?: string;
}

/** One connection to a server. It emits `closed`, and `stale` when its tools may have changed or it may be gone. */
export class Session extends EventEmitter<{ closed: []; stale: [] }> {
  pending = 0;
  private client!: Client;
  private transport?: Transport;
  private tools = new Map<string, Tool>();
  private subscribeAt = 0;
  private stderr = '';
  private readonly stderrFilter: RedactingStream;
  private closed = false;
  private readonly closing = new AbortController();

  constructor(
    private readonly endpoint: Endpoint,
    private readonly redactor: Redactor,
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
   * The same holds for a server that no longer speaks the revision in use.
   */
  hasExpired(error: unknown): boolean {
    if (isVersionRefused(error, this.client.getNegotiatedProtocolVersion())) return true;
    if (this.client.transport?.sessionId === undefined) return false;
    const status = httpStatusOf(error);
    return status === 404 || (status === 400 && /session|not initialized/i.test((error as Error).message));
  }

  async open(): Promise<void> {
    await handshake(this.endpoint, this.connect);
    this.client.onclose = () => {
      this.closed = true;
      this.emit('closed');
    };
    this.client.setNotificationHandler('notifications/tools/list_changed', () => void this.emit('stale'));
    // Over HTTP, an error is the only sign of a server that has gone. Over stdio it is a stray line of output.
    if (this.endpoint.type !== 'stdio') this.client.onerror = () => this.emit('stale');
  }

  async list(): Promise<Listing> {
    const { tools, resources } = this.client.getServerCapabilities() ?? {};
    if (this.isStateless && tools?.listChanged) this.subscribe();
    // The grace lets a late listing end first, so that it no longer counts as pending.
    const deadline = { timeoutMs: LIST_MS, late: lateError, graceMs: 1000 };
    const listTools = () =>
      withDeadline(deadline, ({ signal }) => allPages(this.ask, 'tools/list', toolList, signal));
    const pages = resources && !tools ? [] : await listTools();
    const listed = pages.flatMap((page) => page.tools).filter((tool) => tool !== null);
    this.tools = new Map(listed.map((tool) => [tool.name, tool]));
    return {
      tools: [...this.tools.values()],
      hasResources: Boolean(resources),
      instructions: this.client.getInstructions(),
    };
  }

  readonly ask: Ask = async (request, shape, signal) => {
    signal.throwIfAborted();
    this.pending++;
    try {
      return await this.send(request, shape, signal);
    } catch (error) {
      const objection = this.hasExpired(error) ? undefined : objectionOf(error);
      throw objection ? new Refusal(objection, this.redactor) : error;
    } finally {
      this.pending--;
    }
  };

  async close(): Promise<void> {
    this.closed = true;
    this.closing.abort(new Error('it closed the connection'));
    // During `server/discover`, the client does not yet hold its transport.
    await this.transport?.close();
  }

  private readonly connect: Connect = async (endpoint, options) => {
    await this.transport?.close();
    this.closing.signal.throwIfAborted();
    // A server that is started again prints the same again.
    this.stderrFilter.flush();
    this.stderr = '';
    this.client = new LenientClient({ name: 'world-interface', version: '1' }, options);
    const transport = (this.transport = transportFor(endpoint, (text) => {
      this.stderr = (this.stderr + this.stderrFilter.push(text)).slice(-STDERR_CHARACTERS);
    }));
    // The SDK's own timeout does not cover opening an SSE stream.
    await withDeadline({ timeoutMs: CONNECT_MS, late: lateError, signal: this.closing.signal }, () =>
      this.client.connect(transport),
    );
  };

  private async send<Answer>(request: Request, shape: ZodType<Answer>, signal: AbortSignal): Promise<Answer> {
    const options = { signal, timeout: NO_TIMEOUT };
    if (request.method !== 'tools/call' || !this.isStateless) {
      return this.client.request(request, shape, options);
    }
    // Only this way does the SDK copy the arguments that a tool marks with `x-mcp-header` into headers.
    const params = request.params as CallToolRequestParams;
    const toolDefinition = this.tools.get(params.name) as FullTool | undefined;
    return shape.parse(await this.client.callTool(params, { ...options, toolDefinition }));
  }

  /** A stateless server tells of changes only on request. If that fails, the regular listing still finds them. */
  private subscribe(): void {
    if (Date.now() < this.subscribeAt) return;
    this.subscribeAt = Infinity;
    void this.client
      .listen({ toolsListChanged: true })
      .then(({ closed }) => closed)
      .catch(() => {})
      .then(() => (this.subscribeAt = Date.now() + RESUBSCRIBE_MS));
  }

  private get isStateless(): boolean {
    return this.client.getProtocolEra() === 'modern';
  }
}
