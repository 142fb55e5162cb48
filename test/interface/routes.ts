import { ADMIN_KEY, AGENT_KEY } from '../support/world';

const chat = (content) => ({ messages: [{ role: 'user', content }] });
const MCP_CALL = {
  jsonrpc: '2.0',
  id: 1,
  method: 'tools/call',
  params: { name: 'run', arguments: { command: 'help' } },
};

/** Each route with the inputs that OpenAPI declares, the key that it takes, and the shape of its answer to one call. */
export async function readRoutes(world) {
  const routes = declaredIn((await world.admin('GET', '/docs-json')).body);

  async function call(route, key, { body, id } = {}) {
    const [method, path] = route.replace('{}', id).split(' ');
    const send = (bearer) =>
      fetch(world.url + path, {
        method,
        headers: bearer && { authorization: `Bearer ${bearer}`, 'content-type': 'application/json' },
        body: body && JSON.stringify(body),
      });
    const { has } = (routes[route] ??= { has: [] });
    if (key) has.push(`the status ${(await send()).status} without a key`);
    if (key === ADMIN_KEY) has.push(`the status ${(await send(AGENT_KEY)).status} with an agent's key`);

    const response = await send(key);
    const type = response.headers.get('content-type')?.split(';')[0];
    const answer = await (type === 'application/json' ? response.json() : response.text());
    has.push(`the answer ${response.status} ${type}`);
    // The description's own shape is that of every route, and grows with them.
    if (typeof answer === 'object' && path !== '/docs-json') has.push(...new Set(shapeOf(answer, 'answer')));
    return answer;
  }

  await callOpenRoutes(call);
  await callAgentRoutes(call);
  await callAdminRoutes(call, world);
  return routes;
}

async function callOpenRoutes(call) {
  for (const path of ['/', '/healthz', '/readyz', '/docs', '/docs-json']) await call(`GET ${path}`);
  await call('GET /images/{}', undefined, { id: 'missing.png' });
}

async function callAgentRoutes(call) {
  for (const prefix of ['/v1', '']) {
    await call(`POST ${prefix}/chat/completions`, AGENT_KEY, { body: chat('exo notes --page 1') });
    await call(`POST ${prefix}/responses`, AGENT_KEY, { body: { input: 'exo notes --page 1' } });
    await call(`GET ${prefix}/models`, AGENT_KEY);
    await call(`GET ${prefix}/models/{}`, AGENT_KEY, { id: 'world-interface' });
    await call(`GET ${prefix}/commands`, AGENT_KEY);
  }
  await call('POST /mcp', AGENT_KEY, { body: MCP_CALL });
  await call('GET /mcp', AGENT_KEY);
  await call('DELETE /mcp', AGENT_KEY);
}

async function callAdminRoutes(call, world) {
  const admin = (route, options) => call(route, ADMIN_KEY, options);
  const name = 'herald';
  const rules = { allow: ['exo *'], approve: ['exo create_note'], budgets: { '*': '9/d' } };
  const { key } = await admin('POST /admin/keys', { body: { name, ...rules } });
  await admin('PATCH /admin/keys/{}', { id: name, body: rules });
  await admin('GET /admin/keys');
  for (const decision of ['approve', 'reject']) {
    const { commands } = await world.run(`exo create_note ${decision}`, { key });
    if (decision === 'approve') await admin('GET /admin/approvals');
    await admin(`POST /admin/approvals/{}/${decision}`, { id: commands[0]?.job, body: {} });
  }
  await admin('POST /admin/pause', { body: { key: name } });
  await admin('POST /admin/resume', { body: { key: name } });
  await admin('POST /admin/keys/{}/rotate', { id: name });
  await admin('DELETE /admin/keys/{}', { id: name });
  for (const path of ['/admin/audit', '/admin/queues', '/metrics']) await admin(`GET ${path}`);
}

/** The path and type of every value in a JSON answer. A `null` has no type to keep. */
function shapeOf(value, path) {
  if (value === null) return [path];
  if (typeof value !== 'object') return [path, `${path}: ${typeof value}`];
  const inner = Object.entries(value).flatMap(([name, item]) =>
    shapeOf(item, Array.isArray(value) ? `${path}[]` : `${path}.${name}`),
  );
  return [path, ...inner];
}

function declaredIn({ paths, components }) {
  const resolve = (schema = {}) => (schema.$ref ? components.schemas[schema.$ref.split('/').at(-1)] : schema);
  function describe({ parameters = [], requestBody }) {
    const { properties = {}, required = [] } = resolve(requestBody?.content['application/json']?.schema);
    const inputs = [
      ...parameters.filter((parameter) => parameter.in !== 'path'),
      ...Object.entries(properties).map(([name, schema]) => ({
        in: 'body',
        name,
        schema,
        required: required.includes(name),
      })),
    ];
    const nameOf = (input) => `${input.name} in the ${input.in}`;
    const formsOf = (schema) => schema.enum ?? schema.oneOf?.flatMap(formsOf) ?? [resolve(schema).type];
    return {
      has: inputs.flatMap((input) => formsOf(input.schema).map((form) => `${nameOf(input)}: ${form}`)),
      requires: inputs.filter((input) => input.required).map(nameOf),
    };
  }
  return Object.fromEntries(
    Object.entries(paths).flatMap(([path, operations]) =>
      Object.entries(operations).map(([method, operation]) => [
        `${method.toUpperCase()} ${path.replace(/\{\w+\}/g, '{}')}`,
        describe(operation),
      ]),
    ),
  );
}
