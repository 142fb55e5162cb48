import { createBullBoard } from '@bull-board/api';
import { BullMQAdapter } from '@bull-board/api/bullMQAdapter';
import { FastifyAdapter } from '@bull-board/fastify';
import type { BullmqDispatcher } from '@world/jobs';
import type { CatalogueService } from '@world/os';
import type { FastifyInstance } from 'fastify';

export async function mountBullBoard(
  scope: FastifyInstance,
  path: string,
  dispatcher: BullmqDispatcher,
  catalogues: CatalogueService,
): Promise<void> {
  const serverAdapter = new FastifyAdapter();
  const board = createBullBoard({
    queues: [],
    serverAdapter,
    options: { uiConfig: { boardTitle: 'World Interface' } },
  });

  // Unlike the gateway's own routes, it takes JSON only, and parsed.
  scope.removeAllContentTypeParsers();
  scope.addContentTypeParser('application/json', { parseAs: 'string' }, (request, body: string, done) => {
    void scope.getDefaultJsonParser('error', 'error')(request, body || '{}', done);
  });
  // Queues come and go with what workers publish.
  scope.addHook('preHandler', async () => {
    board.replaceQueues(
      (await catalogues.current()).queues.map((name) => new BullMQAdapter(dispatcher.queue(name))),
    );
  });
  await scope.register(serverAdapter.registerPlugin(), { prefix: path });
}
