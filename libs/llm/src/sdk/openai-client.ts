import OpenAI from 'openai';
import type { Endpoint, SdkClient } from './client';
import { clientOptions, withoutEnvironment } from './client-options';

export class OpenAiClient extends OpenAI implements SdkClient {
  readonly errors = OpenAI;

  static connect(endpoint: Endpoint): OpenAiClient {
    return withoutEnvironment(() => new OpenAiClient(clientOptions(endpoint)));
  }

  listModels(signal: AbortSignal): Promise<Response> {
    return this.models.list({ signal }).asResponse();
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
