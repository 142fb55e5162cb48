import { within } from '@world/common';
import { AddressGuard, dnsResolver, EgressProxy } from '@world/web';
import { launch, type Launched } from './launch';
import { contextOptions, type Engine, type Session, type SessionOptions } from './session';

const LINGER_MS = 60_000;
const CLOSE_MS = 2000;

interface ChromiumOptions {
  path: string;
  allowHosts?: readonly string[];
  memoryMb: number;
}

/** One Chromium on this machine, which runs only while it is needed. */
export class ChromiumEngine implements Engine {
  private running?: Promise<Launched>;
  private users = 0;
  private linger?: NodeJS.Timeout;

  constructor(private readonly options: ChromiumOptions) {}

  async open(options: SessionOptions): Promise<Session> {
    this.users++;
    clearTimeout(this.linger);
    const proxy = new EgressProxy({
      guard: (signal) => new AddressGuard(this.options.allowHosts, dnsResolver({ ...options, signal })),
      onRefusal: (message, url) => url && options.onRefusal?.(url, message),
      maxConnections: 512,
      failsRequests: true,
    });
    const leave = () => {
      proxy.close();
      if (--this.users === 0) this.linger = setTimeout(() => void this.close(), LINGER_MS).unref();
    };
    try {
      const { browser } = await this.start();
      const server = await proxy.listenOnLoopback();
      const context = await browser.newContext({
        ...contextOptions(options),
        proxy: { server, bypass: '<-loopback>' },
      });
      let closed: Promise<void> | undefined;
      const close = () => (closed ??= within(CLOSE_MS, context.close()).then(leave, leave));
      const lose = (reason: string) => {
        if (closed) return;
        void close();
        options.onLost?.(reason);
      };
      context.on('close', () => lose('the browser stopped'));
      context.on('page', (page) => page.on('crash', () => lose('its page crashed')));
      return { context, close, use: (work) => work() };
    } catch (error) {
      leave();
      throw error;
    }
  }

  async close(): Promise<void> {
    const { running } = this;
    this.running = undefined;
    await (await running?.catch(() => undefined))?.kill();
  }

  private start(): Promise<Launched> {
    if (this.running) return this.running;
    const running = launch(this.options.path);
    const forget = () => void (this.running === running && (this.running = undefined));
    running.then(({ browser }) => browser.on('disconnected', forget), forget);
    return (this.running = running);
  }
}
