import { EventEmitter, once } from 'node:events';
import { join } from 'node:path';
import { startHttpServer } from '../support/http-server';

/**
 * The service behind the `lab` plugin, whose `look`, `make` and `launch` are a read, a write and a risky command.
 * It answers `Done: <text>` at once, but leaves a call whose text begins with "hold" to the test.
 */
export async function startLab() {
  const calls = [];
  const arrivals = new EventEmitter().setMaxListeners(0);
  const server = await startHttpServer((request, response) => {
    const call = { text: request.body.toString(), response, closed: once(response, 'close') };
    calls.push(call);
    arrivals.emit('call');
    if (!call.text.startsWith('hold')) response.end(`Done: ${call.text}`);
  });
  const callsOf = (text) => calls.filter((call) => call.text === text);

  return {
    env: { LAB_URL: server.url, WORLD_PLUGINS: join(__dirname, '../fixtures/lab.js') },
    calls,
    count: (text) => callsOf(text).length,
    /** Resolves with the nth call of this text, as `{response, closed}`, once it has arrived. */
    async call(text, nth = 1) {
      while (callsOf(text).length < nth) await once(arrivals, 'call');
      return callsOf(text)[nth - 1];
    },
    close: server.close,
  };
}
