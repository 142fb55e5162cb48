import { once } from 'node:events';
import { createServer, type IncomingMessage, request, type ServerResponse, STATUS_CODES } from 'node:http';
import { connect, isIP, type LookupFunction, type Socket } from 'node:net';
import { pipeline } from 'node:stream';
import { dnsResolver } from '../fetch/dns-resolver';
import { HostAllowlist } from '../fetch/host-allowlist';
import { portOf } from '../fetch/host-list';
import { WebError } from '../web-error';
import { endToEndHeaders } from './hop-by-hop';

const MAX_CONNECTIONS = 128;
const IDLE_MS = 300_000;
const MAX_NOTICES = 20;
const NOT_FOR_A_PROXY = 'This proxy takes CONNECT host:port, and requests for http:// addresses.';

export interface EgressOptions {
  /** `SHELL_ALLOW_HOSTS` */
  allowHosts: readonly string[];
  /** `WEB_ALLOW_HOSTS` */
  privateHosts: readonly string[];
  /** Whose look-ups these are. */
  account?: string;
}

/** An HTTP proxy for one client that is not trusted. It leads only to the addresses that a `HostAllowlist` gives. */
export class EgressProxy {
  // An upload may take as long as it keeps moving.
  private readonly server = createServer({ requestTimeout: 0 });
  private readonly clients = new Set<Socket>();
  private readonly told = new Set<string>();

  /** `onNotice` hears, once for each host, why a connection was not made. */
  constructor(
    private readonly options: EgressOptions,
    private readonly onNotice: (notice: string) => void,
  ) {
    this.server.maxConnections = MAX_CONNECTIONS;
    // One request to a connection, so that the limit also bounds the connections that go out.
    this.server.maxRequestsPerSocket = 1;
    this.server.on('connection', (client) => {
      this.clients.add(client);
      client.on('error', () => undefined).on('close', () => this.clients.delete(client));
      client.setTimeout(IDLE_MS, () => client.destroy());
    });
    this.server.on('request', (incoming, response) => {
      this.forward(incoming, response).catch((error: unknown) => this.refuse(incoming.socket, error));
    });
    this.server.on('connect', (incoming, _, head) => {
      this.tunnel(incoming, head).catch((error: unknown) => this.refuse(incoming.socket, error));
    });
  }

  /** `path` is that of a Unix socket. */
  async listen(path: string): Promise<void> {
    await once(this.server.listen(path), 'listening');
    // A connection that cannot be accepted fails by itself.
    this.server.on('error', () => undefined);
  }

  close(): void {
    this.server.close();
    for (const client of this.clients) client.destroy();
  }

  private async tunnel({ url: target = '', socket: client }: IncomingMessage, head: Buffer): Promise<void> {
    const upstream = await this.connectTo(/^[^/?#@\\]+:\d+$/.test(target) ? `http://${target}` : '', client);
    client.write('HTTP/1.1 200 Connection established\r\n\r\n');
    upstream.write(head);
    upstream.on('error', () => client.destroy());
    client.pipe(upstream).pipe(client);
  }

  private async forward(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const { method, url: target = '', socket: client } = incoming;
    const upstream = await this.connectTo(target, client);
    const { host, pathname, search } = new URL(target);
    const framing = incoming.headers['transfer-encoding'] ? { 'transfer-encoding': 'chunked' } : {};
    // The client's own Host could name another site at the same address.
    const headers = { ...endToEndHeaders(incoming), ...framing, host };
    const outgoing = request({ method, path: pathname + search, headers, createConnection: () => upstream });
    outgoing.on('error', () => client.destroy());
    incoming.pipe(outgoing);
    const [answer] = (await once(outgoing, 'response')) as [IncomingMessage];
    response.writeHead(answer.statusCode!, { ...endToEndHeaders(answer), connection: 'close' });
    pipeline(answer, response, () => undefined);
  }

  /** The connection ends with the client's. */
  private async connectTo(target: string, client: Socket): Promise<Socket> {
    if (!/^http:\/\//i.test(target) || !URL.canParse(target)) throw new WebError(NOT_FOR_A_PROXY);
    const url = new URL(target);
    const addresses = await this.requireAllowed(url, client);
    if (client.destroyed) throw new Error('The client has left.');
    const found = addresses.map((address) => ({ address, family: isIP(address) }));
    const lookup: LookupFunction = (_host, _options, done) => process.nextTick(done, null, found);
    const host = url.hostname.replace(/^\[|\]$/g, '');
    const options = { lookup, autoSelectFamily: true, allowHalfOpen: true, noDelay: true };
    const upstream = connect({ host, port: portOf(url), ...options });
    client.on('close', () => upstream.destroy());
    upstream.on('error', () => undefined);
    await once(upstream, 'connect').catch(({ code }: NodeJS.ErrnoException) => {
      throw new WebError(`${url.host} is listed, but could not be reached (${code}).`, { transient: true });
    });
    return upstream;
  }

  /** A look-up that still waits its turn goes with the client, so that they cannot pile up. */
  private requireAllowed(url: URL, client: Socket): Promise<string[]> {
    const { allowHosts, privateHosts, account } = this.options;
    const gone = new AbortController();
    client.on('close', () => gone.abort());
    const resolve = dnsResolver({ account, signal: gone.signal });
    return new HostAllowlist(allowHosts, privateHosts, resolve).requireAllowed(url);
  }

  private refuse(client: Socket, error: unknown): void {
    if (!(error instanceof WebError) || client.destroyed) return void client.destroy();
    this.tell(error.message);
    const status = error.retry.transient ? 502 : 403;
    const body = `${error.message}\n`;
    const headers = `Content-Type: text/plain\r\nContent-Length: ${Buffer.byteLength(body)}\r\nConnection: close`;
    client.resume().end(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\n${headers}\r\n\r\n${body}`);
  }

  private tell(notice: string): void {
    if (this.told.has(notice) || this.told.size > MAX_NOTICES) return;
    this.told.add(notice);
    this.onNotice(
      this.told.size > MAX_NOTICES ? 'More hosts were refused, which are not named here.' : notice,
    );
  }
}
