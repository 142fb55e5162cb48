import type { Answer } from '../answer';
import type { ChatRequest, ModelConfig } from '../chat-model';
import type { Endpoint, SdkClient } from '../sdk/client';

/** Hidden reasoning counts against a token cap, and a cap without room for it can leave no answer at all. */
export const REASONING_TOKENS = 8000;

/** A way in which one host departs from what is tried first. It is learnt from the host's refusal, and kept. */
export type Quirk = 'other-root' | 'other-cap-name' | 'no-cap' | 'no-stream-options' | 'no-reasoning';

/** Where a vendor's API is, and which SDK calls it. */
export interface Api<Client extends SdkClient> {
  defaultBaseUrl: string;
  /** The route of a chat, with which a base URL may end by mistake. */
  route: string;
  /** Where the SDK's base may be, given the base URL's path: the likeliest place, and perhaps another. */
  roots(basePath: string): [string, string?];
  /** Loads the SDK. */
  connect(endpoint: Endpoint, config: ModelConfig): Promise<Client>;
  /** The quirks that would explain the text of a 400 or 422, likeliest first. */
  quirksIn?(refusal: string): Quirk[];
}

/** How a chat is put to one vendor's API, and how its reply is read. */
export interface Protocol<
  Client extends SdkClient = SdkClient,
  Document = never,
  Event = never,
> extends Api<Client> {
  vendorName: string;
  defaultModel(request?: ChatRequest): string;
  /** Whether a list of models is part of the API. */
  listsModels: boolean;
  send(
    client: Client,
    request: ChatRequest,
    config: ModelConfig & { model: string },
    quirks: ReadonlySet<Quirk>,
  ): Promise<Response>;
  /** Leaves `answer.ending` unset if this is no reply of the API. */
  readDocument(document: Document, answer: Answer): void;
  /** Says whether it was the last event. */
  readEvent(event: Event, answer: Answer): boolean;
}

export const withV1 = (path: string) => (path.endsWith('/v1') ? path : `${path}/v1`);
