import { Logger } from '@nestjs/common';
import { within } from '@world/common';
import { type Check, type Command, CommandError } from '@world/sdk';
import { Connection, type Outage } from './connection';
import type { Variables } from './expand-endpoint';
import { reasonOf, Refusal, toCommandError } from './failures';
import type { Ask } from './protocol';
import type { ServerConfig } from './server-config';
import { commandsOf } from './server.commands';
import type { Session } from './session';
import { plainLine } from './wording';

/** How long the start, or a command, waits for a connection. The attempt goes on without them. */
const MAX_WAIT_MS = 5000;
const INSTRUCTIONS_CHARACTERS = 600;
const REASON_CHARACTERS = 300;

/** A server as the OS sees it: its last known commands, and whether it is up. */
export class MountedServer {
  commands: Command[] = [];
  private instructions?: string;
  private outage?: Outage = { reason: 'it has not answered yet', stderr: '' };
  private readonly connection: Connection;
  private readonly logger = new Logger('MCP');

  constructor(
    private readonly config: ServerConfig,
    variables: Variables,
  ) {
    this.connection = new Connection(config.endpoint, variables);
    this.connection.on('down', (outage) => (this.outage = outage));
    this.connection.on('listing', (listing) => {
      this.commands = commandsOf(listing, config, this.ask);
      this.instructions = listing.instructions && plainLine(listing.instructions, INSTRUCTIONS_CHARACTERS);
      this.outage = undefined;
    });
  }

  get isDown(): boolean {
    return this.outage !== undefined;
  }

  get details(): string | undefined {
    if (!this.outage) return this.instructions;
    const reason = plainLine(this.outage.reason, REASON_CHARACTERS);
    return `The MCP server "${this.config.name}" is down: ${reason}. It is being reconnected; try again shortly.`;
  }

  async start(): Promise<void> {
    this.connection.prependListener('down', (outage) => {
      if (outage.reason !== this.outage?.reason) {
        this.logger.warn(`${this.config.name} is down: ${report(outage)}`);
      }
    });
    await this.sessionWithin(MAX_WAIT_MS);
  }

  stop(): Promise<void> {
    return this.connection.stop();
  }

  async check(signal: AbortSignal): Promise<Check> {
    await this.sessionWithin(Infinity, signal);
    const subject = `MCP server ${this.config.name}`;
    await this.stop();
    return this.outage
      ? { subject, state: 'failing', detail: `${report(this.outage)}. Check its entry in WORLD_MCP_CONFIG.` }
      : { subject, state: 'ok', detail: `${this.commands.length} commands` };
  }

  private readonly ask: Ask = async (request, shape, signal) => {
    for (let renewed = false; ; renewed = true) {
      const session = await this.sessionWithin(MAX_WAIT_MS);
      if (!session) throw new CommandError(this.details!, { transient: true });
      try {
        return await session.ask(request, shape, signal);
      } catch (error) {
        if (error instanceof Refusal || signal.aborted) throw error;
        if (renewed || !session.hasExpired(error)) {
          const reason = plainLine(this.connection.redactor.hide(reasonOf(error)), REASON_CHARACTERS);
          throw toCommandError(error, `The MCP server "${this.config.name}" failed: ${reason}.`);
        }
        this.connection.drop(session, error);
      }
    }
  };

  /** Gives nothing if the server is down. The connection reports why. */
  private sessionWithin(timeoutMs: number, signal?: AbortSignal): Promise<Session | undefined> {
    return within(timeoutMs, this.connection.open(), signal).catch(() => undefined);
  }
}

/** For the operator, who unlike the agent may see what the server printed. */
function report({ reason, stderr }: Outage): string {
  return stderr ? `${reason}. It printed: ${plainLine(stderr, stderr.length)}` : reason;
}
