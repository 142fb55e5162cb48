import { createBullBoard } from '@bull-board/api';
import { BullMQAdapter } from '@bull-board/api/bullMQAdapter';
import { FastifyAdapter } from '@bull-board/fastify';
import { hasRole } from '@world/admin-api';
import type { BullmqDispatcher } from '@world/jobs';
import type { FastifyInstance } from 'fastify';
import { readJson } from '../http/read-json';

/** The board's page has styles of its own inline. */
const CONTENT_POLICY =
  "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; frame-ancestors 'self'";
/** Its template links to a font on another host, and no option leaves that out. */
const OUTSIDE_LINK = /<link href="https:[^>]*>/g;
const READ_ONLY = { readOnlyMode: true, allowRetries: false, allowCompletedRetries: false };
/** A job carries its input and the end of its conversation as the agent sent them, with any secrets. */
const WITHHELD = { data: 'Only an admin sees this.', returnValue: null };

interface BoardReply {
  queues?: { jobs: object[] }[];
  job?: object;
}

export async function mountBullBoard(
  scope: FastifyInstance,
  path: string,
  dispatcher: BullmqDispatcher,
  queues: () => Promise<string[]>,
): Promise<void> {
  const serverAdapter = new FastifyAdapter();
  const board = createBullBoard({
    queues: [],
    serverAdapter,
    // Listing workers takes CLIENT LIST, which managed servers forbid.
    options: { uiConfig: { boardTitle: 'World Interface', showWorkers: false } },
  });

  scope.addHook('preHandler', async (request, reply) => {
    // JSON only: another site's form could post any other type with the browser's Basic credentials.
    if (request.headers['content-type']?.startsWith('application/json')) {
      request.body = (await readJson(reply)).json;
    }
    // Queues come and go with what workers publish.
    board.replaceQueues((await queues()).map((name) => new BullMQAdapter(dispatcher.queue(name))));
  });
  scope.addHook<BoardReply>('preSerialization', async ({ operator }, _reply, body) =>
    operator && hasRole(operator.role, 'admin') ? body : forReaders(body),
  );
  scope.addHook('onSend', async (_request, reply, payload) => {
    reply.header('content-security-policy', CONTENT_POLICY);
    const isPage =
      typeof payload === 'string' && String(reply.getHeader('content-type')).startsWith('text/html');
    return isPage ? payload.replace(OUTSIDE_LINK, '') : payload;
  });
  await scope.register(serverAdapter.registerPlugin(), { prefix: path });
}

/** The board's own read-only mode is for everybody or nobody. Its page hides the buttons of a queue that claims it. */
function forReaders({ queues, job, ...rest }: BoardReply): BoardReply {
  const withheld = (each: object) => ({ ...each, ...WITHHELD });
  return {
    ...rest,
    queues: queues?.map((queue) => ({ ...queue, ...READ_ONLY, jobs: queue.jobs.map(withheld) })),
    job: job && withheld(job),
  };
}
