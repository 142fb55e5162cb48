import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { AGENT_KEY } from '../support/gateway-driver';
import { addOperator, bearer, call, signIn } from '../support/operators';
import { useTestOs } from '../support/test-os';

const start = useTestOs();
const SIGN_IN = 'POST /admin/session';
const OWN_SESSION = ['DELETE /admin/session', 'POST /admin/session/codes'];
const DECISIONS = [
  'POST /admin/approvals/:id/approve',
  'POST /admin/approvals/:id/reject',
  'POST /admin/questions/:id/answer',
];
const isChange = (route) => !/^(GET|HEAD) /.test(route);

/** The routes are those that Fastify was given, so one that is added later is tested too. */
async function startWithRoutes() {
  const routes = [];
  const collect = ({ fastify }) =>
    fastify.addHook('onRoute', ({ method, url }) =>
      routes.push(...[method].flat().map((each) => `${each} ${url}`)),
    );
  subscribe('fastify.initialization', collect);
  const os = await start().finally(() => unsubscribe('fastify.initialization', collect));
  const guarded = routes.filter((route) => / \/(admin|metrics)/.test(route) && route !== SIGN_IN);
  expect(guarded).toEqual(expect.arrayContaining(['POST /admin/keys', 'GET /metrics', 'GET /admin/queues']));
  return { os, routes: guarded };
}

/** Those of the routes that answer with another status. */
async function notAnswering(status, os, routes, headers) {
  const others = [];
  for (const route of routes) {
    const [method, path] = route.split(' ');
    const reply = await call(os, method, path.replace(/:\w+|\*/g, 'x'), headers);
    if (reply.status !== status) others.push(route);
  }
  return others.sort();
}

it("closes every admin route to strangers and to agents' keys", async () => {
  const { os, routes } = await startWithRoutes();
  expect(await notAnswering(401, os, routes, {})).toEqual([]);
  expect(await notAnswering(401, os, routes, bearer('wi_operator_unknown'))).toEqual([]);
  expect(await notAnswering(403, os, routes, bearer(AGENT_KEY))).toEqual([]);
});

it('lets a viewer change nothing, and an approver only decide', async () => {
  const { os, routes } = await startWithRoutes();
  const changes = routes.filter((route) => isChange(route) && !OWN_SESSION.includes(route));
  const viewer = await addOperator(os, 'watch', 'viewer');
  const approver = await addOperator(os, 'on-call', 'approver');
  for (const present of [bearer, (token) => signIn(os, token)]) {
    expect(await notAnswering(403, os, changes, await present(viewer))).toEqual([]);
    expect(await notAnswering(403, os, changes, await present(approver))).toEqual(DECISIONS);
  }
});

it('lets a viewer read, lets an admin change, and names the role that is lacking', async () => {
  const os = await start();
  const viewer = bearer(await addOperator(os, 'watch', 'viewer'));
  const admin = bearer(await addOperator(os, 'platform', 'admin'));
  const reads = [
    'GET /admin/keys',
    'HEAD /admin/keys',
    'GET /admin/audit',
    'GET /admin/queues',
    'GET /metrics',
  ];
  expect(await notAnswering(200, os, reads, viewer)).toEqual([]);
  expect((await call(os, 'POST', '/admin/pause', viewer)).body.error).toMatchObject({
    type: 'permission_error',
    message: 'This takes the role admin, and watch has the role viewer.',
  });
  expect((await call(os, 'POST', '/admin/pause', admin)).body).toEqual({ key: null, paused: true });
});

it("tells an operator that an agent's route takes an agent's key", async () => {
  const os = await start();
  await expect(os.run('help', { key: await addOperator(os, 'platform', 'admin') })).rejects.toMatchObject({
    status: 401,
    error: { message: "That is an operator's token; this route takes an agent's key." },
  });
});
