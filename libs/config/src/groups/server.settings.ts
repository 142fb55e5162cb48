import { Address, Choice, Integer, Secret, Text } from '../setting.decorators';

const LOG_LEVELS = ['debug', 'info', 'warn', 'error', 'silent'] as const;

export class ServerSettings {
  @Text('HOST') host = '127.0.0.1';
  @Integer('PORT', 0, 65_535) port = 3000;
  @Secret('WORLD_INTERFACE_KEY') agentKey?: string;
  @Secret('WORLD_ADMIN_KEY') adminKey?: string;
  /** Where the CLI finds the gateway. */
  @Address('WORLD_URL') url?: string;
  /** Where the outside finds the gateway, for links to stored pictures and to the console. */
  @Address('WORLD_PUBLIC_URL') publicUrl?: string;
  /** The `host:port` that a container's port is published on. The compose file sets it. */
  @Text('WORLD_PUBLISHED_AT') publishedAt?: string;
  /** The large request bodies that one gateway holds at once. */
  @Integer('WORLD_BODIES_MB', 64, 1_000_000) bodiesMb = 128;
  @Choice('LOG_LEVEL', LOG_LEVELS) logLevel: (typeof LOG_LEVELS)[number] = 'info';

  /** The gateway's address as seen from its own machine. */
  get localUrl(): string {
    return urlOf(this.host, this.port);
  }

  /** The gateway's address for links that people follow. */
  get linkUrl(): string {
    const [, host, port] = /^\[?(.+?)\]?:(\d+)$/.exec(this.publishedAt ?? '') ?? [];
    return this.publicUrl ?? (host ? urlOf(host, Number(port)) : this.localUrl);
  }

  problems(): string[] {
    const same = this.agentKey !== undefined && this.agentKey === this.adminKey;
    return same ? ['WORLD_ADMIN_KEY must differ from WORLD_INTERFACE_KEY.'] : [];
  }
}

function urlOf(listensOn: string, port: number): string {
  const host = ['0.0.0.0', '::'].includes(listensOn) ? '127.0.0.1' : listensOn;
  return `http://${host.includes(':') ? `[${host}]` : host}:${port}`;
}
