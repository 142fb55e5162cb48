import { type HttpFailure, readComplaint } from '@world/http';
import type { Quirk } from './protocols/protocol';

/** Hidden reasoning counts against a token cap, and a cap without room for it can leave no answer at all. */
const REASONING_TOKENS = 8000;
/** Under this, an error is of more use than the answer would be. */
const LEAST_TOKENS = 100;
/** For a host that has refused the usual cap, when one must be sent all the same. */
const MODEST_TOKENS = 2048;
/** A balance may shrink between a refusal and the next try. */
const MAX_LOWERINGS = 2;

const OVER_PLAN_STATUSES = [402, 413];
const OVER_PLAN = /can only afford|fewer max_tokens|too large.*tokens per/is;
const AFFORDABLE = /can only afford (\d+)/i;
const LIMIT_AND_REQUESTED = /limit:? (\d+)\W+requested:? ~?(\d+)/i;

/** `wanted` is the length of the visible answer, and `ceiling` the operator's limit on the cap. */
export function usualCap(wanted?: number, ceiling?: number): number | undefined {
  return wanted ? Math.min(wanted + REASONING_TOKENS, ceiling ?? Infinity) : ceiling;
}

/** The token cap of one call. Some hosts count all of it against a limit per minute or a balance, used or not. */
export class TokenCap {
  sent?: number;
  private lowered?: number;
  private lowerings = 0;

  /** The first two are as in `usualCap`. With a `limit`, a cap no higher than that is always sent. */
  constructor(
    private readonly wanted: number | undefined,
    private readonly ceiling: number | undefined,
    private readonly limit?: number,
  ) {}

  /** The cap to send now, if any. */
  next(quirks: ReadonlySet<Quirk>): number | undefined {
    const { wanted, ceiling, limit } = this;
    const fallback = limit === undefined ? undefined : MODEST_TOKENS;
    const cap = this.lowered ?? (quirks.has('no-cap') ? fallback : usualCap(wanted, ceiling));
    return (this.sent = limit === undefined ? cap : Math.min(cap ?? limit, limit));
  }

  /** Lowers the cap if a refusal shows that a lower one would fit the plan, and says whether it did. */
  lowerFor({ status, body }: HttpFailure): boolean {
    const said = readComplaint(body).message.replace(/(?<=\d),(?=\d{3})/g, '');
    const isOverPlan = OVER_PLAN.test(said) || (OVER_PLAN_STATUSES.includes(status) && /tokens/i.test(said));
    const room = isOverPlan ? this.roomIn(said) : 0;
    if (room < LEAST_TOKENS || room >= (this.sent ?? Infinity) || this.lowerings++ === MAX_LOWERINGS) {
      return false;
    }
    // Taking all the room would leave none for the next call.
    this.lowered = Math.min(room, Math.max(this.wanted ?? LEAST_TOKENS, Math.floor(room / 2)));
    return true;
  }

  private roomIn(said: string): number {
    const affordable = AFFORDABLE.exec(said)?.[1];
    if (affordable) return Number(affordable);
    const [, limit, requested] = LIMIT_AND_REQUESTED.exec(said) ?? [];
    // What was requested is the prompt and the cap together.
    return limit ? Number(limit) - Number(requested) + (this.sent ?? 0) : (this.wanted ?? 0);
  }
}
