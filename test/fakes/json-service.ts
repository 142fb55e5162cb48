import { startHttpServer } from '../support/http-server';

/** Thrown by a fake's handler to answer with this status and body. */
export class Refusal extends Error {
  constructor(status, body) {
    super(`HTTP ${status}`);
    this.reply = { status, body };
  }
}

/**
 * A JSON service whose `answer(request)` gives `{status?, body, headers?}` or throws a `Refusal`. A body that is a
 * string is sent as it is. A route is a pattern for `METHOD /path`, and each of these holds for one request:
 *
 * - `failNext(route, reply)`: answers `{status, body, headers}` or `{stall: true}`, and does nothing
 * - `cutNext(route)`: acts on the request, then breaks the connection
 * - `holdNext(route)`: acts on the request and holds the reply. Gives `{taken, release}`; `taken` is a promise
 */
export async function startJsonService(answer) {
  const scripts = [];
  const lineOf = (request) => `${request.method} ${request.path}`;

  async function act(request) {
    try {
      return await answer(request);
    } catch (error) {
      if (error instanceof Refusal) return error.reply;
      throw error;
    }
  }

  const server = await startHttpServer(async (request, response) => {
    const index = scripts.findIndex(({ route }) => lineOf(request).match(route));
    const [script = {}] = index < 0 ? [] : scripts.splice(index, 1);
    const { status = 200, body = '', headers, stall } = script.reply ?? (await act(request));
    if (stall) return;
    if (script.cut) return response.destroy();
    await script.hold?.();
    response.writeHead(status, { 'content-type': 'application/json', ...headers });
    response.end(typeof body === 'string' ? body : JSON.stringify(body));
  });

  return {
    ...server,
    requestsTo: (route) => server.requests.filter((request) => lineOf(request).match(route)),
    failNext: (route, reply) => scripts.push({ route, reply }),
    cutNext: (route) => scripts.push({ route, cut: true }),
    holdNext(route) {
      let take, release;
      const taken = new Promise((resolve) => (take = resolve));
      const released = new Promise((resolve) => (release = resolve));
      const hold = () => {
        take();
        return released;
      };
      scripts.push({ route, hold });
      return { taken, release };
    },
  };
}
