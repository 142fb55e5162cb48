import { Address, Choice, Integer, Secret, Text } from '../setting.decorators';

const LOG_LEVELS = ['debug', 'info', 'warn', 'error', 'silent'] as const;

export class ServerSettings {
  @Text('HOST') host = '127.0.0.1';
  @Integer('PORT', 0, 65_535) port = 3000;
  @Secret('WORLD_INTERFACE_KEY') agentKey?: string;
  @Secret('WORLD_ADMIN_KEY') adminKey?: string;
  /** Where the CLI finds the gateway. */
  @Address('WORLD_URL') url?: string;
  /** Where the outside finds the gateway, for links to stored pictures. */
  @Address('WORLD_PUBLIC_URL') publicUrl?: string;
  /** The large request bodies that one gateway holds at once. */
  @Integer('WORLD_BODIES_MB', 64, 1_000_000) bodiesMb = 128;
  @Choice('LOG_LEVEL', LOG_LEVELS) logLevel: (typeof LOG_LEVELS)[number] = 'info';

  /** The gateway's address as seen from its own machine. */
  get localUrl(): string {
    const host = ['0.0.0.0', '::'].includes(this.host) ? '127.0.0.1' : this.host;
    return `http://${host.includes(':') ? `[${host}]` : host}:${this.port}`;
  }

  problems(): string[] {
    const same = this.agentKey !== undefined && this.agentKey === this.adminKey;
    return same ? ['WORLD_ADMIN_KEY must differ from WORLD_INTERFACE_KEY.'] : [];
  }
}
