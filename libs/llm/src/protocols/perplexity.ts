import type { OpenAiClient } from '../sdk/openai-client';
import { type Protocol, withV1 } from './protocol';
import { type Event, responses, type Run, toFunction, toItems } from './responses';

const PRESETS = ['fast', 'low', 'medium', 'high', 'xhigh'];

/** Perplexity's Agent API, which extends OpenAI's Responses. A model may also be a preset, which always searches. */
export const perplexity: Protocol<OpenAiClient, Run, Event> = {
  ...responses,
  vendorName: 'Perplexity',
  defaultBaseUrl: 'https://api.perplexity.ai',
  defaultModel: (request) => (request?.webSearch ? 'fast' : 'perplexity/sonar'),
  searches: (model, { webSearch = false }) => webSearch || PRESETS.includes(model),
  route: '/agent',
  roots: (path) => [withV1(path)],
  listsModels: false,
  connect: async (endpoint) => (await import('../sdk/openai-client.js')).OpenAiClient.connect(endpoint),

  send(client, { messages, tools = [], webSearch, onText, signal }, { model, temperature, cap }) {
    const isPreset = PRESETS.includes(model);
    const offered = [...(webSearch && !isPreset ? [{ type: 'web_search' }] : []), ...tools.map(toFunction)];
    const body = {
      [isPreset ? 'preset' : 'model']: model,
      input: messages.flatMap(toItems),
      tools: offered.length > 0 ? offered : undefined,
      max_output_tokens: cap,
      temperature,
      stream: onText && true,
    };
    return client.post('/agent', { body, signal }).asResponse();
  },
};
