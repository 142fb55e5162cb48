import type { Answer } from '../answer';
import type { ChatRequest, ModelConfig } from '../chat-model';

/** Hidden reasoning counts against a token cap, and a cap without room for it can leave no answer at all. */
export const REASONING_TOKENS = 8000;

/** A way in which one host departs from what is tried first. It is learnt from the host's refusal, and kept. */
export type Quirk = 'other-root' | 'other-cap-name' | 'no-cap' | 'no-stream-options' | 'no-reasoning';

/** One vendor's wire format. It does no I/O. */
export interface Protocol<Document = never, Event = never> {
  vendorName: string;
  defaultBaseUrl: string;
  defaultModel(request?: ChatRequest): string;
  /** The route, below the API's root. */
  route: string;
  /** Where the API's root may be, given the base URL's path: the likeliest place, and perhaps another. */
  roots(basePath: string): [string, string?];
  /** Whether a list of models is part of the API. */
  listsModels: boolean;
  headers(config: ModelConfig): Record<string, string>;
  body(request: ChatRequest, config: ModelConfig & { model: string }, quirks: ReadonlySet<Quirk>): object;
  /** The quirks that would explain the text of a 400 or 422, likeliest first. */
  quirksIn?(refusal: string): Quirk[];
  /** Leaves `answer.ending` unset if this is no reply of the API. */
  readDocument(document: Document, answer: Answer): void;
  /** Says whether it was the last event. */
  readEvent(event: Event, answer: Answer): boolean;
}

export const withV1 = (path: string) => (path.endsWith('/v1') ? path : `${path}/v1`);

export const bearer = (apiKey?: string): Record<string, string> =>
  apiKey ? { authorization: `Bearer ${apiKey}` } : {};
