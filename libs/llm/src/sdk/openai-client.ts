import OpenAI from 'openai';
import { Stream } from 'openai/streaming';
import type { Endpoint, SdkClient } from './client';
import { clientOptions, withoutEnvironment } from './client-options';

/** A body that is left early closes by itself, and a real abort would add a tenth to the cost of a call. */
const NO_ABORT = { abort() {} } as AbortController;

export class OpenAiClient extends OpenAI implements SdkClient {
  readonly errors = OpenAI;

  static connect(endpoint: Endpoint): OpenAiClient {
    return withoutEnvironment(() => new OpenAiClient(clientOptions(endpoint)));
  }

  listModels(signal: AbortSignal): Promise<Response> {
    return this.models.list({ signal }).asResponse();
  }

  events(response: Response): AsyncIterable<unknown> {
    return Stream.fromSSEResponse(response, NO_ABORT, this);
  }

  /** The SDK keeps only a body's `error` field, and other hosts say what is wrong in other places. */
  protected override makeStatusError(
    status: number,
    json: object | undefined,
    text: string | undefined,
    headers: Headers,
  ) {
    return new OpenAI.APIError(status, json ?? { message: text }, text, headers);
  }
}
