import { sleep } from '@world/common';
import type { Socket } from 'node:net';
import type { Streams } from '../sandbox';
import { type Channel, send } from './channel';
import { OsCall } from './os-call';
import { BROKEN, CROWDED, TICKET_LENGTH } from './os-client';
import type { Held } from './os-fields';

/** Keeps a script that asks for tickets without end from occupying the worker. */
const REFUSAL_PAUSE_MS = 10;

/** Serves the OS commands of one sandbox, until its channel is closed. */
export class OsCalls {
  private readonly held: Held = { bytes: 0 };
  private running = 0;
  private issued = 0;

  constructor(
    private readonly channel: Channel,
    private readonly runProgram: Streams['runProgram'],
    private readonly maxAtOnce: number,
  ) {}

  async listen(): Promise<void> {
    const bell = await this.channel.reader('bell', { endless: true });
    const tickets = await this.channel.writer('tickets');
    // It fails only by the closing of the channel.
    this.answer(bell, tickets).catch(() => undefined);
  }

  private async answer(bell: Socket, tickets: Socket): Promise<void> {
    for await (const rings of bell as AsyncIterable<Buffer>) {
      for (let ring = 0; ring < rings.length; ring++) {
        const ticket = this.running < this.maxAtOnce ? await this.admit().catch(() => BROKEN) : CROWDED;
        if (!(await send(tickets, ticket))) return;
        if (ticket === BROKEN || ticket === CROWDED) await sleep(REFUSAL_PAUSE_MS);
      }
    }
  }

  private async admit(): Promise<string> {
    const ticket = (this.issued++).toString(36).padStart(TICKET_LENGTH, '0');
    const call = await OsCall.open(this.channel, ticket, this.held);
    this.running++;
    void call.serve(this.runProgram).finally(() => this.running--);
    return ticket;
  }
}
