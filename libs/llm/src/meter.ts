import { VendorError } from '@world/http';
import type { ChatModel, ChatReply, ChatRequest, ModelConfig, TokenCounts } from './chat-model';
import { modelNameOf, searchesWeb } from './create-chat-model';
import { usualCap } from './token-cap';
import { estimateTokens, mostInputTokens, promptOf } from './token-counts';

/** The length of answer for a request that names none. */
const ANSWER_TOKENS = 8000;
/** A call with less room than this would be paid for, and say nothing. */
const LEAST_OUTPUT_TOKENS = 64;
/** The vendor counts the pages that it reads as input, and takes no limit on them. */
const SEARCH_TOKENS = 20_000;

/** The most that a call can use, and how far its output may be lowered. */
export interface CallBound extends TokenCounts {
  leastOutputTokens: number;
}

export interface Allowance {
  /** Set under a spending cap. The call must not produce more. */
  outputTokens?: number;
  /** Set if the cap left less than the call wanted. It is the error for a reply that this cut short. */
  shortfall?: Error;
  /** Takes what the call used. A call that reports nothing cost nothing. */
  report: (counts: TokenCounts) => void;
}

export interface ModelCall<Result> {
  model: string;
  /** Asked only under a spending cap. */
  bound: () => CallBound;
  signal?: AbortSignal;
  run: (allowance: Allowance) => Promise<Result>;
}

/** Makes a call and charges it to a key, or rejects if the key's spending cap does not allow it. */
export type Meter = <Result>(call: ModelCall<Result>) => Promise<Result>;

/** What the OS gives its own commands, beside their context. */
export interface Metering {
  meter: Meter;
  /** For a read that can do without a paid service: false during a hard pause. */
  mayPay: () => Promise<boolean>;
}

export type Completer = Pick<ChatModel, 'complete'>;

/** Sends each of a model's calls through a meter. */
export function metered(model: Completer, config: ModelConfig, meter: Meter): Completer {
  return {
    complete: (request) =>
      meter({
        model: modelNameOf(config, request),
        signal: request.signal,
        bound: () => boundOf(request, config),
        run: (allowance) => completeWithin(allowance, model, request),
      }),
  };
}

function boundOf(request: ChatRequest, config: ModelConfig): CallBound {
  const outputTokens = usualCap(request.maxTokens, config.maxTokens) ?? usualCap(ANSWER_TOKENS)!;
  return {
    inputTokens: mostInputTokens(request) + (searchesWeb(config, request) ? SEARCH_TOKENS : 0),
    outputTokens,
    leastOutputTokens: Math.min(LEAST_OUTPUT_TOKENS, outputTokens),
  };
}

async function completeWithin(
  { outputTokens: tokenLimit, shortfall, report }: Allowance,
  model: Completer,
  request: ChatRequest,
): Promise<ChatReply> {
  let used: TokenCounts | undefined;
  const onUsage = (counts: TokenCounts) => report((used = counts));
  const reply = await model.complete({ ...request, tokenLimit, onUsage }).catch((error: unknown) => {
    const isAllReasoning =
      error instanceof VendorError && error.fault === 'empty' && used && used.outputTokens >= tokenLimit!;
    throw (isAllReasoning && shortfall) || error;
  });
  // A `ChatModel` need not report.
  if (!used) {
    report({ inputTokens: estimateTokens(promptOf(request)), outputTokens: estimateTokens(reply.text) });
  }
  if (reply.truncated && shortfall) throw shortfall;
  return reply;
}
