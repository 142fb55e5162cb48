import { Store } from '@world/store';
import { ADMIN_KEY, AGENT_KEY } from '../support/gateway-driver';
import { addOperator, basic, bearer, call, signIn } from '../support/operators';
import { clock, useTestOs } from '../support/test-os';

const start = useTestOs();
const MINUTE = 60_000;
const WEEK = 7 * 24 * 60 * MINUTE;
const OTHER_PORT = 'http://127.0.0.1:1';

const whoIs = (os, headers) => call(os, 'GET', '/admin/session', headers);
const statusOf = async (os, headers) => (await whoIs(os, headers)).status;
const post = (os, token, headers) => call(os, 'POST', '/admin/session', headers, { token });
const codeFor = async (os, token) =>
  (await call(os, 'POST', '/admin/session/codes', bearer(token))).body.code;
const refusal = (status, code) => ({ status, body: { error: { code } } });

it('signs in with a pasted token, by a cookie that scripts and other sites do not get', async () => {
  const os = await start();
  const token = await addOperator(os, 'on-call', 'approver');
  const { body, headers } = await post(os, ` ${token}\r\n`);
  expect(body).toEqual({ name: 'on-call', role: 'approver' });
  const [cookie, ...attributes] = headers.get('set-cookie').split('; ');
  expect(attributes.sort()).toEqual(['HttpOnly', 'Max-Age=604800', 'Path=/', 'SameSite=Strict']);
  expect(cookie).not.toContain(token);

  const reply = await whoIs(os, { cookie: `other=%; ${cookie}` });
  expect(reply.body).toEqual(body);
  expect(reply.headers.get('cache-control')).toBe('no-store');
  const { db } = os.app.get(Store);
  const stored = await Promise.all(
    ['operators', 'sign_ins'].map((table) => db.selectFrom(table).selectAll().execute()),
  );
  expect(stored.map((rows) => rows.length)).toEqual([1, 1]);
  for (const secret of [token, cookie.split('=')[1]]) expect(JSON.stringify(stored)).not.toContain(secret);
});

it('names what is wrong with a sign-in, and never makes the browser ask for a password', async () => {
  const os = await start();
  for (const [reply, status, code] of [
    [await whoIs(os), 401, 'missing_api_key'],
    [await whoIs(os, basic(ADMIN_KEY)), 401, 'missing_api_key'],
    [await post(os, 'wrong\0'), 401, 'invalid_api_key'],
    [await post(os, AGENT_KEY), 403, 'admin_key_required'],
    [await post(os, ' '), 400, 'invalid_value'],
    [await post(os, [ADMIN_KEY]), 400, 'invalid_value'],
    [await post(os, 'x'.repeat(16 * 1024)), 413, 'body_too_large'],
  ]) {
    expect(reply).toMatchObject(refusal(status, code));
    expect([reply.headers.get('www-authenticate'), reply.headers.get('set-cookie')]).toEqual([null, null]);
  }
});

it('marks the cookie Secure when the address is https', async () => {
  const [plain, proxied] = [await start(), await start({ env: { WORLD_PUBLIC_URL: 'https://world.test' } })];
  const isSecure = async (os, headers) =>
    (await post(os, ADMIN_KEY, headers)).headers.get('set-cookie').includes('; Secure');
  expect(await isSecure(plain, { 'x-forwarded-proto': 'https' })).toBe(true);
  expect(await isSecure(plain, { 'x-forwarded-proto': 'http' })).toBe(false);
  expect(await isSecure(proxied)).toBe(true);
  expect(await isSecure(proxied, { origin: 'https://world.test' })).toBe(true);
  expect(await isSecure(proxied, { origin: proxied.url })).toBe(false);
});

it('ends a session at sign-out, at the next sign-in of its browser, and after a week', async () => {
  const os = await start();
  const token = await addOperator(os, 'watch', 'viewer');
  const [left, replaced, kept] = [await signIn(os, token), await signIn(os, token), await signIn(os, token)];
  const { headers } = await call(os, 'DELETE', '/admin/session', left);
  expect(headers.get('set-cookie')).toMatch(/=; Max-Age=0/);
  await post(os, ADMIN_KEY, replaced);
  expect(await whoIs(os, left)).toMatchObject(refusal(401, 'session_ended'));
  expect(await statusOf(os, replaced)).toBe(401);

  clock.jump(WEEK - 1);
  expect(await statusOf(os, kept)).toBe(200);
  clock.jump(1);
  expect(await statusOf(os, kept)).toBe(401);
});

it('holds on every gateway, until the operator is removed or the admin key changes', async () => {
  const os = await start();
  const other = await start({ env: { WORLD_DATA_DIR: os.dir } });
  const token = await addOperator(os, 'on-call', 'admin');
  const [operator, admin, code] = [
    await signIn(os, token),
    await signIn(os, ADMIN_KEY),
    await codeFor(os, token),
  ];
  const onOther = () =>
    Promise.all([operator, bearer(token), admin].map((headers) => statusOf(other, headers)));
  expect(await onOther()).toEqual([200, 200, 200]);

  await os.admin('DELETE', '/admin/operators/on-call');
  const successor = await addOperator(os, 'on-call', 'admin');
  expect(await onOther()).toEqual([401, 401, 200]);
  expect((await post(other, code)).status).toBe(401);

  const rekeyed = await start({ env: { WORLD_DATA_DIR: os.dir, WORLD_ADMIN_KEY: 'a-new-admin-key' } });
  expect([await statusOf(rekeyed, admin), await statusOf(rekeyed, bearer(successor))]).toEqual([401, 200]);
});

it("leaves another installation's cookie on the same host alone", async () => {
  const both = [await start(), await start()];
  const cookies = await Promise.all(both.map(async (os) => (await signIn(os, ADMIN_KEY)).cookie));
  expect(cookies[0].split('=')[0]).not.toBe(cookies[1].split('=')[0]);
  for (const os of both) expect(await statusOf(os, { cookie: cookies.join('; ') })).toBe(200);
});

it('takes a code once, within 15 minutes, as whoever asked for it and for nothing but signing in', async () => {
  const os = await start();
  const token = await addOperator(os, 'watch', 'viewer');
  const [code, late] = [await codeFor(os, token), await codeFor(os, token)];
  const session = await signIn(os, token);
  expect(await statusOf(os, bearer(code))).toBe(401);
  expect(await statusOf(os, { cookie: session.cookie.replace(/=.*/, `=${code}`) })).toBe(401);
  expect((await post(os, session.cookie.split('=')[1])).status).toBe(401);
  expect((await call(os, 'POST', '/admin/session/codes', session)).status).toBe(401);

  clock.jump(15 * MINUTE - 1);
  expect((await post(os, code)).body).toEqual({ name: 'watch', role: 'viewer' });
  expect(await post(os, code)).toMatchObject(refusal(401, 'invalid_code'));
  clock.jump(1);
  expect(await post(os, late)).toMatchObject(refusal(401, 'invalid_code'));
});

it("refuses what another site's page sends, even from another port of this host", async () => {
  const os = await start();
  const session = await signIn(os, ADMIN_KEY);
  const { cookie } = session;
  const pause = (headers) => call(os, 'POST', '/admin/pause', headers, {});
  const refused = refusal(403, 'cross_site_request');
  expect(await pause({ cookie, origin: os.url })).toMatchObject(refused);
  for (const foreign of [
    { origin: OTHER_PORT },
    { origin: 'null' },
    { 'sec-fetch-site': 'same-site' },
    { 'sec-fetch-site': 'cross-site' },
  ]) {
    expect(await pause({ ...session, ...foreign, 'sec-fetch-dest': 'document' })).toMatchObject(refused);
    expect(await whoIs(os, { cookie, ...foreign })).toMatchObject(refused);
    expect(await post(os, ADMIN_KEY, foreign)).toMatchObject(refused);
    expect(await call(os, 'DELETE', '/admin/session', { ...session, ...foreign })).toMatchObject(refused);
  }
  expect((await os.admin('GET', '/admin/keys')).body.paused).toBe(false);

  expect(await statusOf(os, { cookie, 'sec-fetch-site': 'same-site', 'sec-fetch-dest': 'document' })).toBe(
    200,
  );
  for (const own of [{ origin: os.url }, { 'sec-fetch-site': 'same-origin' }, basic('left by Bull Board')]) {
    expect((await pause({ ...session, ...own })).status).toBe(200);
  }
  expect((await pause({ ...bearer(ADMIN_KEY), cookie, origin: OTHER_PORT })).status).toBe(200);
});
