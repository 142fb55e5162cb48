import { once } from 'node:events';
import { createServer, type IncomingMessage, request, type ServerResponse, STATUS_CODES } from 'node:http';
import { type AddressInfo, connect, type ListenOptions, type Socket } from 'node:net';
import { pipeline } from 'node:stream';
import type { AddressGuard } from '../fetch/address-guard';
import { portOf } from '../fetch/host-list';
import { pinnedLookup } from '../fetch/pinned-lookup';
import { connectionFailure, MAX_HEADER_BYTES } from '../fetch/site-failures';
import { withoutBrackets } from '../fetch/web-url';
import { WebError } from '../web-error';
import { endToEndHeaders } from './hop-by-hop';

const NOT_FOR_A_PROXY = 'This proxy takes CONNECT host:port, and requests for http:// addresses.';
/** Chromium fails a request that gets this answer. After no answer at all, it may send the request again. */
const BROKEN_ANSWER = 'HTTP/1.1 502 Bad Gateway\r\nContent-Length: 0\r\nContent-Length: 1\r\n\r\n';

interface EgressOptions {
  /** Makes the guard for one connection. `signal` aborts when its client leaves, so that look-ups cannot pile up. */
  guard: (signal: AbortSignal) => Pick<AddressGuard, 'requireAllowed'>;
  /** Hears why a connection was not made. A tunnel's `url` is `https://host:port/`. */
  onRefusal: (message: string, url?: URL) => void;
  maxConnections: number;
  /** Ends a connection that has been silent for this long. Default: never. */
  idleMs?: number;
  /** For a browser, which would take the text of a refusal for the site's own page. */
  failsRequests?: boolean;
  /** Passes on what comes back through a tunnel, and its end. Default: as it is. */
  relay?: (upstream: Socket, client: Socket, url: URL) => void;
}

/** An HTTP proxy for one client that is not trusted. It leads only to the addresses that its guard gives. */
export class EgressProxy {
  // An upload may take as long as it keeps moving.
  private readonly server = createServer({ requestTimeout: 0, maxHeaderSize: MAX_HEADER_BYTES });
  private readonly clients = new Set<Socket>();

  constructor(private readonly options: EgressOptions) {
    this.server.maxConnections = options.maxConnections;
    // One request to a connection, so that the limit also bounds the connections that go out.
    this.server.maxRequestsPerSocket = 1;
    this.server.on('connection', (client) => {
      this.clients.add(client);
      client.on('error', () => undefined).on('close', () => this.clients.delete(client));
      client.setTimeout(options.idleMs ?? 0, () => client.destroy());
    });
    this.server.on('request', (incoming, response) => {
      const { url: target = '', socket: client } = incoming;
      const url = /^http:\/\//i.test(target) ? URL.parse(target) : null;
      this.connectTo(url, client)
        .then((upstream) => this.forward(url!, incoming, upstream, response))
        .catch((error: unknown) => this.refuse(client, error, url ?? undefined));
    });
    this.server.on('connect', ({ url: target = '', socket: client }, _, head) => {
      const url = /^[^/?#@\\]+:\d+$/.test(target) ? URL.parse(`https://${target}`) : null;
      this.connectTo(url, client)
        .then((upstream) => this.tunnel(url!, client, upstream, head))
        .catch((error: unknown) => this.refuse(client, error, url ?? undefined));
    });
  }

  /** `path` is that of a Unix socket. */
  listen(path: string): Promise<void> {
    return this.start({ path });
  }

  /** Gives the proxy's URL. */
  async listenOnLoopback(): Promise<string> {
    await this.start({ host: '127.0.0.1', port: 0 });
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  close(): void {
    this.server.close();
    for (const client of this.clients) client.destroy();
  }

  private async start(address: ListenOptions): Promise<void> {
    await once(this.server.listen(address), 'listening');
    // A connection that cannot be accepted fails by itself.
    this.server.on('error', () => undefined);
  }

  private tunnel(url: URL, client: Socket, upstream: Socket, head: Buffer): void {
    client.write('HTTP/1.1 200 Connection established\r\n\r\n');
    upstream.write(head);
    client.pipe(upstream);
    (this.options.relay ?? passOn)(upstream, client, url);
  }

  private async forward(
    url: URL,
    incoming: IncomingMessage,
    upstream: Socket,
    response: ServerResponse,
  ): Promise<void> {
    const { method, socket: client } = incoming;
    const { host, pathname, search } = url;
    const framing = incoming.headers['transfer-encoding'] ? { 'transfer-encoding': 'chunked' } : {};
    // The client's own Host could name another site at the same address.
    const headers = { ...endToEndHeaders(incoming), ...framing, host };
    const outgoing = request({
      method,
      path: pathname + search,
      headers,
      maxHeaderSize: MAX_HEADER_BYTES,
      createConnection: () => upstream,
    });
    outgoing.on('error', () => response.headersSent && client.destroy());
    incoming.pipe(outgoing);
    try {
      const [answer] = (await once(outgoing, 'response')) as [IncomingMessage];
      response.writeHead(answer.statusCode!, { ...endToEndHeaders(answer), connection: 'close' });
      // The head of a stream of events may come long before its first event.
      response.flushHeaders();
      pipeline(answer, response, () => undefined);
    } catch (error) {
      incoming.resume();
      throw new WebError(connectionFailure(url, error).message, { transient: true });
    }
  }

  /** The connection ends with the client's. */
  private async connectTo(url: URL | null, client: Socket): Promise<Socket> {
    if (!url) throw new WebError(NOT_FOR_A_PROXY);
    const gone = new AbortController();
    client.on('close', () => gone.abort());
    const addresses = await this.options.guard(gone.signal).requireAllowed(url);
    if (client.destroyed) throw new Error('The client has left.');
    const host = withoutBrackets(url.hostname);
    const options = {
      lookup: pinnedLookup(addresses),
      autoSelectFamily: true,
      allowHalfOpen: true,
      noDelay: true,
    };
    const upstream = connect({ host, port: portOf(url), ...options });
    client.on('close', () => upstream.destroy());
    upstream.on('error', () => undefined);
    await once(upstream, 'connect').catch(({ code }: NodeJS.ErrnoException) => {
      throw new WebError(`${url.host} could not be reached (${code}).`, { transient: true });
    });
    return upstream;
  }

  private refuse(client: Socket, error: unknown, url?: URL): void {
    if (!(error instanceof WebError) || client.destroyed) return void client.destroy();
    this.options.onRefusal(error.message, url);
    client.resume().end(this.options.failsRequests ? BROKEN_ANSWER : answerFor(error));
  }
}

function passOn(upstream: Socket, client: Socket): void {
  upstream.on('error', () => client.destroy()).pipe(client);
}

function answerFor({ message, retry }: WebError): string {
  const status = retry.transient ? 502 : 403;
  const body = `${message}\n`;
  const headers = `Content-Type: text/plain\r\nContent-Length: ${Buffer.byteLength(body)}\r\nConnection: close`;
  return `HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\n${headers}\r\n\r\n${body}`;
}
