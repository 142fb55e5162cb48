import { Injectable } from '@nestjs/common';
import { Settings, type Spend } from '@world/config';
import type { Usage } from '@world/jobs';
import { type Completer, metered, type ModelCall, type ModelConfig, type TokenCounts } from '@world/llm';
import { Store } from '@world/store';
import { AccountsService } from '../policy';
import { CapsService } from './caps.service';
import { type Bill, costOf, type Payer, toUsage } from './cost';
import { Reservations } from './reservations';
import { UsageRecorder } from './usage-recorder';

type OnUsage = (usage: Usage) => void;

/** The one way to pay for a model call: it keeps keys and agents within their caps, and counts what they use. */
@Injectable()
export class Spending {
  constructor(
    private readonly settings: Settings,
    private readonly store: Store,
    private readonly accounts: AccountsService,
    private readonly caps: CapsService,
    private readonly reservations: Reservations,
    private readonly recorder: UsageRecorder,
  ) {}

  /** The model, with each of its calls going through `pay`. */
  meter(model: Completer, config: ModelConfig, payer: Payer, onUsage?: OnUsage): Completer {
    return metered(model, config, (call) => this.pay(payer, call, onUsage));
  }

  /**
   * Reserves, calls, settles and counts. It rejects with a `SpendCapError` at a cap. `onUsage` also gets the cost of a
   * call that failed.
   */
  async pay<Result>(payer: Payer, call: ModelCall<Result>, onUsage?: OnUsage): Promise<Result> {
    const { model, signal, bound, run } = call;
    const bill = this.billOf(payer, model);
    const caps = await this.caps.of(payer);
    const { reservation, shortfall } =
      (caps.length > 0 && (await this.reservations.take(caps, bill, bound(), signal))) || {};
    let counts: TokenCounts = { inputTokens: 0, outputTokens: 0 };
    try {
      signal?.throwIfAborted();
      const report = (used: TokenCounts) => void (counts = used);
      return await run({
        outputTokens: reservation?.most.output_tokens,
        shortfall: shortfall?.error,
        report,
      });
    } catch (error) {
      if (shortfall && error === shortfall.error) {
        await this.reservations.markExhausted(shortfall.state, payer);
      }
      throw error;
    } finally {
      const cost = costOf(bill, counts);
      const recording = this.recorder.record(cost, reservation);
      if (counts.inputTokens + counts.outputTokens > 0) onUsage?.(toUsage(cost));
      await recording;
    }
  }

  /** Counts tokens that were spent with no reservation, as output. Never rejects. */
  async count(payer: Payer, model: string, tokens: number): Promise<Usage> {
    const cost = costOf(this.billOf(payer, model), { inputTokens: 0, outputTokens: tokens });
    await this.recorder.recordUnreserved(payer, cost);
    return toUsage(cost);
  }

  /** For a caller that cannot reserve: rejects as `pay` would for a single token. */
  async requireRoom(payer: Payer, model: string): Promise<void> {
    if (!(await this.accounts.byId(payer.accountId))?.hasSpendCaps) return;
    const caps = await this.caps.of(payer);
    const bound = { inputTokens: 0, outputTokens: 1, leastOutputTokens: 1 };
    if (caps.length > 0) await this.reservations.tightest(caps, this.billOf(payer, model), bound);
  }

  /** False during a hard pause. */
  async mayPay({ accountId }: Payer): Promise<boolean> {
    return !(await this.accounts.byId(accountId))?.hardPaused;
  }

  /** Replaces the caps of an agent that is registered. What it has spent in the open period still counts. */
  async setAgentCap(accountId: string, agentId: string, spend: Spend | null): Promise<void> {
    const kept = spend?.tokens || spend?.usd ? spend : null;
    if (!(await this.store.caps.setForAgent(accountId, agentId, kept))) {
      throw new Error(`The key has no agent with the id ${agentId}.`);
    }
    await this.accounts.reload();
  }

  /** Leaves out the agents that have none. */
  agentCaps(agentIds: readonly string[]): Promise<Map<string, Spend>> {
    return this.store.caps.of([], agentIds);
  }

  private billOf(payer: Payer, model: string): Bill {
    return { payer, model, price: this.settings.models.prices.get(model) };
  }
}
