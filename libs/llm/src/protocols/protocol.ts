import type { Answer } from '../answer';
import type { ChatRequest, ModelConfig } from '../chat-model';
import type { Endpoint, SdkClient } from '../sdk/client';

/** A way in which one host departs from what is tried first. It is learnt from the host's refusal, and kept. */
export type Quirk =
  | 'other-root'
  | 'other-cap-name'
  | 'no-cap'
  | 'no-stream-options'
  | 'no-reasoning'
  | 'no-original'
  | 'other-api';

/** Where a vendor's API is, and which SDK calls it. */
export interface Api<Client extends SdkClient> {
  defaultBaseUrl: string;
  /** The route of a chat, with which a base URL may end by mistake. */
  route: string;
  /** Where the SDK's base may be, given the base URL's path: the likeliest place, and perhaps another. */
  roots(basePath: string): [string, string?];
  /** Loads the SDK. */
  connect(endpoint: Endpoint, config: ModelConfig): Promise<Client>;
  /** The quirks that would explain the text of a refusal, likeliest first. */
  quirksIn?(refusal: string): Quirk[];
}

export interface SendOptions extends Pick<ModelConfig, 'temperature'> {
  model: string;
  /** The token cap, reasoning included. */
  cap?: number;
  quirks: ReadonlySet<Quirk>;
}

/** How a chat is put to one API, and how its reply is read. */
export interface WireFormat<Client extends SdkClient = SdkClient, Document = never, Event = never> {
  send(client: Client, request: ChatRequest, options: SendOptions): Promise<Response>;
  /** Leaves `answer.ending` unset if this is no reply of the API. */
  readDocument(document: Document, answer: Answer): void;
  /** Says whether it was the last event. */
  readEvent(event: Event, answer: Answer): boolean;
}

/** All that is particular to one vendor's chat models. */
export interface Protocol<Client extends SdkClient = SdkClient, Document = never, Event = never>
  extends Api<Client>, WireFormat<Client, Document, Event> {
  vendorName: string;
  defaultModel(request?: ChatRequest): string;
  /** Whether it reads the web for this request. Default: never. */
  searches?(model: string, request: ChatRequest): boolean;
  /** The length of answer to ask for when the request names none, if the API requires a cap. */
  defaultMaxTokens?: number;
  /** Whether a list of models is part of the API. */
  listsModels: boolean;
  /** Takes over for a host with the quirk `other-api`. */
  otherApi?: WireFormat<Client>;
}

export const withV1 = (path: string) => (path.endsWith('/v1') ? path : `${path}/v1`);
