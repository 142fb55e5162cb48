import { sendJson, startHttpServer } from '@test/support/http-server';
import { scripted } from './scripted-service';

/** A reply with every list that SearXNG sends, empty unless given. */
export function searxngReply(lists = {}) {
  const empty = { results: [], answers: [], corrections: [], infoboxes: [], suggestions: [] };
  return { body: { query: '', ...empty, unresponsive_engines: [], ...lists } };
}

/** SearXNG's `/search`. Unless told otherwise by `reply`, it finds one page about the query. */
export async function startFakeSearxng({ json = true } = {}) {
  const script = scripted();
  const server = await startHttpServer((request, response) => {
    const form = Object.fromEntries(new URLSearchParams(request.body.toString()));
    const { q, format } = { ...request.query, ...form };
    const html = (status, text) =>
      response.writeHead(status, { 'content-type': 'text/html' }).end(`<p>${text}</p>`);
    if (request.path === '/healthz') return response.end('OK');
    if (request.path !== '/search') return html(404, 'Page not found');
    if (format !== 'json') return html(200, 'Results');
    if (!json) return html(403, 'Forbidden');
    if (!q) return sendJson(response, 400, { error: 'No query' });
    if (/(^|\s)!!/.test(q)) return response.writeHead(302, { location: '/another-site' }).end();

    const results = [
      { url: 'https://a.example/', title: `About ${q}`, content: `All on ${q}.`, engine: 'brave' },
    ];
    script.answer(response, searxngReply({ query: q, results }));
  });
  return {
    ...server,
    reply: script.reply,
    env: { SEARXNG_URL: server.url },
    options: { searxngUrl: server.url },
  };
}
