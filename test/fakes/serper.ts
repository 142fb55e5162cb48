import { sendJson, startHttpServer } from '@test/support/http-server';
import { scripted } from './scripted-service';

const FIELDS = ['q', 'gl', 'hl', 'page', 'num', 'tbs'];
const complaint = (status, message) => ({ status, body: { message, statusCode: status } });

export const SERPER_ERRORS = {
  credit: complaint(400, 'Not enough credits'),
  pattern: complaint(400, 'Query pattern not allowed for free accounts.'),
  rateLimit: { ...complaint(429, 'Too many requests'), headers: { 'retry-after': '1' } },
};

/** Serper's `POST /search`. Unless told otherwise by `reply`, it finds one page about the query. */
export async function startFakeSerper() {
  const apiKey = 'serper-test-key';
  const script = scripted();
  const server = await startHttpServer((request, response) => {
    const refuse = (status, message) => sendJson(response, status, complaint(status, message).body);
    if (request.headers['x-api-key'] !== apiKey) return refuse(403, 'Unauthorized.');
    if (request.method !== 'POST' || request.path !== '/search') return refuse(404, 'Not found');
    if (!request.headers['content-type']?.startsWith('application/json')) return refuse(400, 'Not JSON');
    const { q } = request.json;
    if (!q || Object.keys(request.json).some((field) => !FIELDS.includes(field))) {
      return refuse(400, 'Bad query');
    }

    const organic = [
      { title: `About ${q}`, link: 'https://a.example/', snippet: `All on ${q}.`, position: 1 },
    ];
    script.answer(response, { body: { searchParameters: { q, type: 'search' }, organic } });
  });
  return {
    ...server,
    reply: script.reply,
    env: { SERPER_API_KEY: apiKey, SERPER_BASE_URL: server.url },
    options: { serperApiKey: apiKey, serperBaseUrl: server.url },
  };
}
