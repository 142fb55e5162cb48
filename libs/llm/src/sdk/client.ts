/** Where and how a client calls. */
export interface Endpoint {
  /** The API's root, perhaps with a login and a query. */
  url: URL;
  apiKey?: string;
  /** Beside those of the SDK. */
  headers?: Record<string, string | undefined>;
  /** How long the host may stay silent. */
  silenceMs: number;
}

type ErrorClass<Fields = object> = abstract new (...args: never[]) => Error & Fields;

/** What the clients of both SDKs offer. Their modules are slow to load, so they are imported at the first call. */
export interface SdkClient {
  readonly errors: {
    APIError: ErrorClass<{ status?: number; headers?: Headers; error?: unknown }>;
    APIConnectionTimeoutError: ErrorClass;
  };
  listModels(signal: AbortSignal): Promise<Response>;
}
