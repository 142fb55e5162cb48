import { isDeepStrictEqual } from 'node:util';
import { bearerOf, demand, demandOnly, halves, startModelHost } from './model-host';

const FIELDS = ['model', 'max_tokens', 'messages', 'system', 'stream', 'tools'];
const THINKING = { type: 'thinking', thinking: 'Let me see.', signature: 'c2ln' };

const MODELS = [
  ...Array.from({ length: 20 }, (_, index) => ({ id: `claude-haiku-5-${index}`, lifecycle: 'active' })),
  { id: 'claude-sonnet-5-6', lifecycle: 'active' },
  { id: 'claude-3-opus-20240229', lifecycle: 'retired' },
];

const keyOf = (request) => request.headers['x-api-key'] ?? bearerOf(request);
const failure = (type, message, details) => ({
  type: 'error',
  error: { type, message, details },
  request_id: 'req_1',
});

const errors = {
  auth: (request) => [401, failure('authentication_error', `invalid x-api-key ${keyOf(request)}`)],
  credit: () => [402, failure('billing_error', 'Your credit balance is too low.')],
  'spend-limit': () => [
    429,
    failure('rate_limit_error', 'This request would exceed a limit.', {
      error_code: 'enforced_spend_limit_reached',
    }),
  ],
  'rate-limit': () => [429, failure('rate_limit_error', 'Too many requests.')],
  model: ({ json }) => [404, failure('not_found_error', `model: ${json.model}`)],
  server: () => [529, failure('overloaded_error', 'Overloaded')],
  route: () => [404, failure('not_found_error', 'Not found')],
};

/** One page, which has retired models only if they were asked for. */
function models({ searchParams }) {
  const asked = [...searchParams.getAll('lifecycle'), ...searchParams.getAll('lifecycle[]')];
  const stages = asked.length > 0 ? asked : ['active', 'deprecated'];
  return MODELS.filter(({ lifecycle }) => stages.includes(lifecycle))
    .slice(0, Number(searchParams.get('limit') ?? 20))
    .map((model) => ({ type: 'model', ...model }));
}

function validate(body, { 'anthropic-version': version }, callsMade) {
  demand(['2026-10-21', '2023-06-01'].includes(version), 'anthropic-version: header is required');
  const samples = version === '2023-06-01' && /-4-[56]$/.test(body.model);
  demandOnly(samples ? [...FIELDS, 'temperature'] : FIELDS, body);
  demand(body.model && Number.isInteger(body.max_tokens), 'model and max_tokens are required');
  demand(body.messages?.at(-1)?.role === 'user', 'The conversation must end with a user message.');
  for (const tool of body.tools ?? []) {
    demand(tool.name && tool.input_schema?.type === 'object', 'Invalid tool.');
  }

  let unanswered = [];
  for (const { role, content } of body.messages) {
    demand(role === 'user' || role === 'assistant', `Unexpected role "${role}"`);
    const blocks = typeof content === 'string' ? [{ type: 'text', text: content }] : content;
    const ofType = (wanted) => blocks.filter(({ type }) => type === wanted);
    demand(blocks.length > 0 && ofType('text').every(({ text }) => text.trim()), 'text must be non-empty');
    demand(
      ofType('tool_use').every(({ input }) => typeof input === 'object' && !Array.isArray(input)),
      'input must be an object',
    );
    demand(
      !ofType('tool_use').some(({ id }) => callsMade.has(id)) || isDeepStrictEqual(blocks[0], THINKING),
      'An assistant turn with tool_use must start with its thinking block, unmodified.',
    );
    const answered = ofType('tool_result').map((block) => block.tool_use_id);
    demand(
      `${answered.sort()}` === `${unanswered.sort()}`,
      'Each tool_use needs a tool_result in the next message.',
    );
    unanswered = ofType('tool_use').map(({ id }) => id);
  }
}

const stopOf = ({ finish, toolCalls }) =>
  ({ length: 'max_tokens', refusal: 'refusal' })[finish] ?? (toolCalls.length > 0 ? 'tool_use' : 'end_turn');

const message = (model, fields) => ({ id: 'msg_1', type: 'message', role: 'assistant', model, ...fields });

function document(reply, { model }) {
  const content = [
    THINKING,
    ...(reply.text ? [{ type: 'text', text: reply.text }] : []),
    ...reply.toolCalls.map(({ id, name, arguments: json }) => ({
      type: 'tool_use',
      id,
      name,
      input: JSON.parse(json),
    })),
  ];
  return message(model, {
    content,
    stop_reason: stopOf(reply),
    usage: { input_tokens: 11, output_tokens: 7 },
  });
}

function stream(reply, { model }) {
  const start = (index, block) => ({ type: 'content_block_start', index, content_block: block });
  const delta = (index, piece) => ({ type: 'content_block_delta', index, delta: piece });
  const stop = (index) => ({ type: 'content_block_stop', index });
  const usage = { input_tokens: 11, output_tokens: 1 };
  return {
    opening: [
      { type: 'message_start', message: message(model, { content: [], stop_reason: null, usage }) },
      start(0, { type: 'thinking', thinking: '', signature: '' }),
      ...halves(THINKING.thinking).map((thinking) => delta(0, { type: 'thinking_delta', thinking })),
      delta(0, { type: 'signature_delta', signature: THINKING.signature }),
      stop(0),
      { type: 'ping' },
      start(1, { type: 'text', text: '' }),
    ],
    text: (text) => delta(1, { type: 'text_delta', text }),
    failure: errors.server()[1],
    closing: [
      stop(1),
      ...reply.toolCalls.flatMap(({ id, name, arguments: json }, index) => [
        start(index + 2, { type: 'tool_use', id, name, input: {} }),
        ...halves(json).map((half) => delta(index + 2, { type: 'input_json_delta', partial_json: half })),
        stop(index + 2),
      ]),
      { type: 'message_delta', delta: { stop_reason: stopOf(reply) }, usage: { output_tokens: 7 } },
      { type: 'message_stop' },
    ],
  };
}

/** Anthropic's Messages API, scripted as `startModelHost` describes. `env` and `config` point at it. */
export async function startFakeAnthropic({ apiKey = 'sk-ant-fake-key' } = {}) {
  const host = await startModelHost(
    {
      routes: { 'POST /v1/messages': { validate, document, stream } },
      models,
      keyOf,
      isRetired: ({ model }) => !/^claude-(opus|sonnet|haiku|fable)-[45]/.test(model),
      invalid: (text) => failure('invalid_request_error', text),
      errors,
    },
    apiKey,
  );
  return {
    ...host,
    baseUrl: host.url,
    env: { ANTHROPIC_API_KEY: apiKey, ANTHROPIC_BASE_URL: host.url },
    config: { provider: 'anthropic', apiKey, baseUrl: host.url },
  };
}
