import { MB } from '@world/common';
import { AddressGuard, brokenConnection, dnsResolver, EgressProxy } from '@world/web';
import { launch, type Launched } from './launch';
import { ResendGuard } from './resend-guard';
import { contextOptions, type Engine, type Session, type SessionOptions } from './session';
import { sessionEnd } from './session-end';
import { limitStorage } from './storage-quota';
import { type SessionLimits, Watchdog } from './watchdog';

/** Higher than Chromium's own limits for requests and WebSockets together, so that no ordinary page reaches it. */
const MAX_CONNECTIONS = 512;

export interface ChromiumOptions extends SessionLimits {
  /** `host` or `host:port` that pages may reach although they are not public. */
  allowHosts?: readonly string[];
  /** How long Chromium runs on after its last session. Default: a minute. */
  lingerMs?: number;
}

/** One Chromium on this machine, which runs only while it is needed. Each session has a proxy of its own. */
export class ChromiumEngine implements Engine {
  private running?: Promise<Launched & { watchdog: Watchdog }>;
  private sessions = 0;
  private linger?: NodeJS.Timeout;

  constructor(
    private readonly path: string,
    private readonly options: ChromiumOptions,
  ) {}

  async open(options: SessionOptions): Promise<Session> {
    const { account, onRefusal, onLost } = options;
    const resends = new ResendGuard((url) => onRefusal?.(url, brokenConnection(url).message));
    const proxy = new EgressProxy({
      guard: (signal) => new AddressGuard(this.options.allowHosts, dnsResolver({ account, signal })),
      onRefusal: (message, url) => url && onRefusal?.(url, message),
      maxConnections: MAX_CONNECTIONS,
      failsRequests: true,
      relay: (site, browser, url) => resends.relay(site, browser, url),
    });
    this.enter();
    try {
      const { browser, watchdog } = await this.start();
      const context = await browser.newContext({
        ...contextOptions(options),
        // Without this rule, loopback and link-local addresses go round any proxy.
        proxy: { server: await proxy.listenOnLoopback(), bypass: '<-loopback>' },
      });
      const release = () => {
        watchdog.forget(watched);
        proxy.close();
        this.leave();
        return context.close();
      };
      const { close, lose } = sessionEnd(context, { release, onLost, gone: 'the browser stopped' });
      const watched = watchdog.watch(context, lose);
      resends.watch(context);
      limitStorage(context, (this.options.memoryMb * MB) / 4);
      return { context, close, use: (work) => watched.use(work) };
    } catch (error) {
      proxy.close();
      this.leave();
      throw error;
    }
  }

  describe(version: string): string {
    const sandbox =
      process.getuid?.() === 0 ? 'without its sandbox, since it runs as root' : 'in its sandbox';
    return `Chromium ${version} (${this.path}) starts ${sandbox}.`;
  }

  async close(): Promise<void> {
    const { running } = this;
    this.running = undefined;
    await (await running?.catch(() => undefined))?.kill();
  }

  private enter(): void {
    this.sessions++;
    clearTimeout(this.linger);
  }

  private leave(): void {
    const { lingerMs = 60_000 } = this.options;
    if (--this.sessions === 0) this.linger = setTimeout(() => void this.close(), lingerMs).unref();
  }

  private start(): NonNullable<typeof this.running> {
    if (this.running) return this.running;
    const running = launch(this.path).then((chromium) => {
      chromium.browser.on('disconnected', forget);
      return { ...chromium, watchdog: new Watchdog(chromium, this.options) };
    });
    const forget = () => {
      if (this.running === running) this.running = undefined;
    };
    running.catch(forget);
    return (this.running = running);
  }
}
