import { createBullBoard } from '@bull-board/api';
import { BullMQAdapter } from '@bull-board/api/bullMQAdapter';
import { FastifyAdapter } from '@bull-board/fastify';
import type { BullmqDispatcher } from '@world/jobs';
import type { FastifyInstance } from 'fastify';
import { readJson } from '../http/read-json';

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
  await scope.register(serverAdapter.registerPlugin(), { prefix: path });
}
