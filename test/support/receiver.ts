import { Webhook } from 'standardwebhooks';
import { startHttpServer } from './http-server';

/** A webhook's address. It answers with the queued `replies`, each a status or a function of the response, and then with 200. */
export async function startReceiver() {
  const replies = [];
  const server = await startHttpServer((_request, response) => {
    const reply = replies.shift() ?? 200;
    return typeof reply === 'function' ? reply(response) : response.writeHead(reply).end();
  });
  server.endKeepAlive();
  return Object.assign(server, {
    replies,
    /** Adds itself to a gateway, and gives the webhook. */
    async subscribe(gateway, events) {
      const { body } = await gateway.admin('POST', '/admin/webhooks', {
        url: `${server.url}/private-path`,
        events,
      });
      return (server.webhook = body);
    },
    /** The bodies so far. It throws if one has a wrong signature. */
    events: () =>
      server.requests.map(({ body, headers }) => new Webhook(server.webhook.secret).verify(body, headers)),
  });
}
