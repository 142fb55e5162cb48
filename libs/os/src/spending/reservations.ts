import { Injectable, Logger, type OnApplicationShutdown } from '@nestjs/common';
import { KeyedLock, repeat, within } from '@world/common';
import type { CallBound } from '@world/llm';
import { amountOf, type CapState, type Cost, type Reservation, Store } from '@world/store';
import { type Cap, capReached, outputThatFits, requirePrice, type SpendCapError } from './caps';
import { CapsService } from './caps.service';
import { type Bill, costOf, type Payer } from './cost';

const RENEW_EVERY_MS = 2000;
const IDS_PER_RENEWAL = 1000;
/** After this long without renewal, nobody waits for a reservation. It stays charged. */
const LIVE_MS = 8000;
/** How often the first in line looks for room that other processes have made. */
const POLL_MS = 50;

export interface Grant {
  reservation: Reservation;
  /** Set if the output was lowered to fit. */
  shortfall?: { error: SpendCapError; state: CapState<Cap> };
}

/** Reserves the most that a call can cost, and keeps this process's reservations alive. */
@Injectable()
export class Reservations implements OnApplicationShutdown {
  private readonly logger = new Logger('Spending');
  private readonly lines = new KeyedLock();
  private readonly held = new Set<string>();
  private readonly waiters = new Set<() => void>();
  private readonly stopRenewing = repeat(
    RENEW_EVERY_MS,
    () => this.renew(),
    (error) => this.logger.warn(`Reservations were not renewed: ${String(error)}`),
  );

  constructor(
    private readonly store: Store,
    private readonly caps: CapsService,
  ) {}

  /** Waits in line while others' reservations are in the way. Gives nothing if the caps are lifted meanwhile. */
  async take(caps: Cap[], bill: Bill, bound: CallBound, signal?: AbortSignal): Promise<Grant | undefined> {
    // An agent that waits for its own cap must not hold up the others of its key.
    const line = caps.find(({ agentId }) => agentId)?.agentId ?? bill.payer.accountId;
    const taking = this.lines.run(line, () => this.reserve(caps, bill, bound, signal));
    const grant = await within(Infinity, taking, signal);
    if (!signal?.aborted) return grant;
    const nothing = costOf(bill, { inputTokens: 0, outputTokens: 0 });
    taking.then((late) => late && this.settle(late.reservation, nothing)).catch(() => {});
    throw signal.reason;
  }

  /** False if it had been settled already. If it rejects, it may be called again. */
  async settle(reservation: Reservation, cost: Cost): Promise<boolean> {
    this.held.delete(reservation.id);
    const wasOpen = await this.store.reservations.settle(reservation, cost);
    for (const wake of this.waiters) wake();
    return wasOpen;
  }

  /**
   * Gives the cap that leaves room for the least output. If any cap leaves too little, it rejects, naming the one
   * whose period ends last.
   */
  async tightest(caps: Cap[], bill: Bill, bound: CallBound) {
    requirePrice(caps, bill);
    const states = await this.store.reservations.states(bill.payer.accountId, caps, Date.now() - LIVE_MS);
    const fitted = states.map((state) => ({ state, outputTokens: outputThatFits(state, bill, bound) }));
    const full = fitted
      .filter(({ outputTokens }) => outputTokens < bound.leastOutputTokens)
      .sort((a, b) => b.state.endsAt - a.state.endsAt);
    for (const { state } of full) await this.markExhausted(state, bill.payer);
    if (full[0]) throw capReached(full[0].state, bill, bound);
    return { ...fitted.sort((a, b) => a.outputTokens - b.outputTokens)[0]!, states };
  }

  /** For a cap that has stopped a call. Never rejects: the refusal stands, and the next one tries again. */
  async markExhausted({ cap, endsAt }: CapState<Cap>, { accountId, agent }: Payer): Promise<void> {
    const { unit, rate, agentId } = cap;
    await this.store.reservations
      .markExhausted({ account_id: accountId, agent_id: agent.id }, cap, {
        key: agent.account,
        agent: agent.name,
        scope: agentId ? 'agent' : 'key',
        unit,
        rate,
        endsAt,
      })
      .catch((error: unknown) => this.logger.warn(`A spent cap was not recorded: ${String(error)}`));
  }

  onApplicationShutdown(): void {
    this.stopRenewing();
  }

  private async reserve(caps: Cap[], bill: Bill, bound: CallBound, signal?: AbortSignal) {
    signal?.throwIfAborted();
    requirePrice(caps, bill);
    const whole = await this.hold(caps, costOf(bill, bound));
    if (whole) return whole;

    // A call may have stood in line for long, so the caps are read again.
    while ((caps = await this.caps.again(bill.payer)).length > 0) {
      signal?.throwIfAborted();
      const { state, outputTokens, states } = await this.tightest(caps, bill, bound);
      const most = costOf(bill, { ...bound, outputTokens });
      const grant = states.every((each) => hasRoom(each, most)) && (await this.hold(caps, most));
      if (!grant) await this.nextChance();
      else if (outputTokens === bound.outputTokens) return grant;
      else return { ...grant, shortfall: { error: capReached(state, bill, bound), state } };
    }
    return undefined;
  }

  private async hold(caps: Cap[], most: Cost): Promise<Grant | undefined> {
    const reservation = await this.store.reservations.reserve(caps, most);
    if (reservation) this.held.add(reservation.id);
    return reservation && { reservation };
  }

  private async nextChance(): Promise<void> {
    let wake!: () => void;
    await within(POLL_MS, new Promise<void>((resolve) => this.waiters.add((wake = resolve))));
    this.waiters.delete(wake);
  }

  private async renew(): Promise<void> {
    const ids = [...this.held];
    while (ids.length > 0) await this.store.reservations.renew(ids.splice(0, IDS_PER_RENEWAL));
  }
}

const hasRoom = ({ cap, used }: CapState<Cap>, cost: Cost) => used + amountOf(cap.unit, cost) <= cap.count;
