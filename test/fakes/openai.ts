import { bearerOf, demand, demandOnly, halves, startModelHost } from './model-host';

export { gate } from './model-host';

const FIELDS = ['model', 'messages', 'stream', 'stream_options', 'tools', 'temperature', 'reasoning_effort'];
const CAPS = ['max_tokens', 'max_completion_tokens'];
const REASONS = /^(o\d|gpt-[5-9])/;
const USAGE = { prompt_tokens: 11, completion_tokens: 7, total_tokens: 18 };

const failure = (message, fields) => ({
  error: { message, type: 'invalid_request_error', param: null, code: null, ...fields },
});

const errors = {
  auth: (request) => [
    401,
    failure(`Incorrect API key provided: ${bearerOf(request)}`, { code: 'invalid_api_key' }),
  ],
  credit: () => [429, failure('You exceeded your current quota.', { code: 'insufficient_quota' })],
  'rate-limit': () => [429, failure('Too many requests.', { type: 'requests', code: 'rate_limit_exceeded' })],
  model: ({ json }) => [
    404,
    failure(`The model \`${json.model}\` does not exist.`, { code: 'model_not_found' }),
  ],
  server: () => [500, failure('The server had an error.', { type: 'server_error' })],
  route: ({ method, path }) => [404, failure(`Invalid URL (${method} ${path})`)],
};

function validate(body, refuses) {
  demandOnly([...FIELDS, ...CAPS], body);
  demand(typeof body.model === 'string' && body.messages?.length > 0, 'model and messages are required.');
  const reasons = REASONS.test(body.model);
  for (const param of refuses ?? (reasons ? ['max_tokens', 'temperature'] : [])) {
    demand(!(param in body), `Unsupported parameter: '${param}'.`, { param, code: 'unsupported_parameter' });
  }
  demand(body.stream || !body.stream_options, 'stream_options needs stream.');
  demand(body.tools?.length !== 0, 'tools must not be empty.');
  for (const tool of body.tools ?? []) {
    demand(tool.type === 'function' && /^[\w-]{1,64}$/.test(tool.function?.name ?? ''), 'Invalid tool.');
  }

  let unanswered = [];
  for (const { role, content, tool_calls: calls, tool_call_id: answered } of body.messages) {
    demand(['system', 'user', 'assistant', 'tool'].includes(role), `Invalid role: ${role}.`);
    demand(typeof content === 'string' || calls?.length > 0, 'content must be a string.');
    demand(
      role === 'tool' ? unanswered.includes(answered) : unanswered.length === 0,
      'Tool calls and results must pair.',
    );
    unanswered = calls?.map(({ id }) => id) ?? unanswered.filter((id) => id !== answered);
  }
  demand(unanswered.length === 0, 'Tool calls and results must pair.');
}

const finishOf = ({ finish, toolCalls }) =>
  ({ length: 'length', refusal: 'content_filter' })[finish] ?? (toolCalls.length > 0 ? 'tool_calls' : 'stop');

const toWire = ({ id, ...call }) => ({ id, type: 'function', function: call });

function document(reply, { model }) {
  const message = { role: 'assistant', content: reply.text || null, refusal: null };
  if (reply.toolCalls.length > 0) message.tool_calls = reply.toolCalls.map(toWire);
  const choices = [{ index: 0, message, logprobs: null, finish_reason: finishOf(reply) }];
  return { id: 'chatcmpl-1', object: 'chat.completion', created: 1, model, choices, usage: USAGE };
}

function stream(reply, { model, stream_options: options }) {
  const envelope = { id: 'chatcmpl-1', object: 'chat.completion.chunk', created: 1, model };
  const chunk = (delta, reason = null) => ({
    ...envelope,
    choices: [{ index: 0, delta, finish_reason: reason }],
  });
  return {
    opening: [chunk({ role: 'assistant', content: '' })],
    text: (content) => chunk({ content }),
    failure: errors.server()[1],
    closing: [
      ...reply.toolCalls.flatMap((call, index) => [
        chunk({ tool_calls: [{ index, ...toWire({ ...call, arguments: '' }) }] }),
        ...halves(call.arguments).map((half) =>
          chunk({ tool_calls: [{ index, function: { arguments: half } }] }),
        ),
      ]),
      chunk({}, finishOf(reply)),
      ...(options?.include_usage ? [{ ...envelope, choices: [], usage: USAGE }] : []),
      '[DONE]',
    ],
  };
}

/**
 * An OpenAI-compatible host, scripted as `startModelHost` describes. `apiKey: null` is a local server, and `refuses`
 * lists the parameters that it does not take. `env` has the settings that point at it, and `config` its `ModelConfig`.
 */
export async function startFakeOpenAi({ apiKey = 'sk-fake-openai-key', refuses, root = '/v1' } = {}) {
  const host = await startModelHost(
    {
      routes: [`POST ${root}/chat/completions`],
      models: [
        { id: 'gpt-6-luna', object: 'model', created: 1, owned_by: 'openai', shutdown_date: null },
        { id: 'gpt-4', object: 'model', created: 1, owned_by: 'openai', shutdown_date: '2020-01-01' },
      ],
      keyOf: bearerOf,
      validate: (body) => validate(body, refuses),
      isRetired: ({ model }) => /^gpt-(3\.5.*|4|4-turbo|5)$/.test(model),
      invalid: failure,
      errors,
      document,
      stream,
    },
    apiKey,
  );
  const baseUrl = host.url + root;
  return {
    ...host,
    baseUrl,
    env: { OPENAI_API_KEY: apiKey ?? undefined, OPENAI_BASE_URL: baseUrl },
    config: { provider: 'openai', apiKey: apiKey ?? undefined, baseUrl },
  };
}
