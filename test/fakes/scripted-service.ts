/**
 * Queued replies for a fake that has already checked the request. A reply is `{status, headers, body}`,
 * with a string sent as it is and anything else as JSON; or `{stall: true}`; or `{cut: true}`.
 */
export function scripted() {
  const queue = [];
  return {
    reply: (...replies) => void queue.push(...replies),
    answer(response, usual) {
      const { status = 200, headers, body = '', stall, cut } = queue.shift() ?? usual;
      if (stall) return;
      const isText = typeof body === 'string';
      response.writeHead(status, { 'content-type': isText ? 'text/html' : 'application/json', ...headers });
      if (cut) response.write('{', () => response.destroy());
      else response.end(isText ? body : JSON.stringify(body));
    },
  };
}
