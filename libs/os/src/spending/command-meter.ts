import { addUsage, type Usage } from '@world/jobs';
import type { ModelCall } from '@world/llm';
import type { Payer } from './cost';
import type { Spending } from './spending.service';

/** Keeps a plugin's count within what the tables hold. */
const MOST_REPORTED = 1e9;

/** A plugin does not say which model it called, so its tokens go under this name, which `WORLD_PRICES` may list. */
export const pluginModel = (environment: string) => `plugin:${environment}`;

/** What one run of a command spends on models. */
export class CommandMeter {
  /** The tokens of this command alone, for its audit row. */
  tokens = 0;
  /** Includes the usage of the commands that it started. */
  usage?: Usage;
  /** It has called `countTokens`. */
  hasReported = false;
  private uncounted = 0;

  constructor(
    private readonly spending: Spending,
    private readonly payer: Payer,
    private readonly environment: string,
  ) {}

  pay<Result>(call: ModelCall<Result>): Promise<Result> {
    return this.spending.pay(this.payer, call, (usage) => {
      this.tokens += usage.inputTokens + usage.outputTokens;
      this.add(usage);
    });
  }

  /** For tokens that have been spent already. They wait for `countReported`, so that many cost one write. */
  report(count: number): void {
    const tokens = Number.isFinite(count) ? Math.min(Math.round(count), MOST_REPORTED) : 0;
    if (tokens <= 0) return;
    this.hasReported = true;
    this.tokens += tokens;
    this.uncounted += tokens;
  }

  add(usage?: Usage): void {
    if (usage) this.usage = addUsage(this.usage, usage);
  }

  /** Never rejects. */
  async countReported(): Promise<void> {
    const tokens = this.uncounted;
    this.uncounted = 0;
    if (tokens > 0) this.add(await this.spending.count(this.payer, pluginModel(this.environment), tokens));
  }
}
