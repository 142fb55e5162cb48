import { CONSOLE_HEADER } from '@world/admin-api';

export const bearer = (token) => ({ authorization: `Bearer ${token}` });
export const basic = (token) => ({ authorization: `Basic ${btoa(`anyone:${token}`)}` });

/** Gives `{status, headers, body}`. It sends no credentials but those in `headers`. */
export async function call({ url }, method, path, headers, body) {
  const response = await fetch(url + path, { method, headers, body: body && JSON.stringify(body) });
  const text = await response.text();
  const isJson = text && response.headers.get('content-type')?.includes('json');
  return { status: response.status, headers: response.headers, body: isJson ? JSON.parse(text) : text };
}

/** Gives the new operator's token. */
export async function addOperator(gateway, name, role) {
  const { status, body } = await gateway.admin('POST', '/admin/operators', { name, role });
  expect(status).toBe(201);
  return body.token;
}

/** Gives the headers that the console then sends. */
export async function signIn(gateway, token) {
  const { status, headers } = await call(gateway, 'POST', '/admin/session', {}, { token });
  expect(status).toBe(200);
  return { cookie: headers.get('set-cookie').split(';')[0], [CONSOLE_HEADER]: '1' };
}
