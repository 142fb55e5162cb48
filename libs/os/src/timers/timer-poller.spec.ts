import { Logger } from '@nestjs/common';
import { Store } from '@world/store';
import { setImmediate as nextLoop } from 'node:timers/promises';
import { TimerClaims } from './timer-claims';
import { TimerPoller } from './timer-poller';

it('leaves the other due timers unclaimed when the queue takes no jobs', async () => {
  jest.spyOn(Logger.prototype, 'debug').mockReturnValue();
  const store = await Store.open({ inMemory: true });
  const lane = { queue: 'agent.runs', accountId: 'key' };
  for (const id of 'abcdef') await store.timers.set({ id, ...lane });
  const refuse = () => Promise.reject(new Error('Redis is away.'));
  const claims = new TimerClaims(store);
  const settings = { jobs: { stepsPerKey: 2, workerConcurrency: 10 } };
  const poller = new TimerPoller(settings, store, { submit: refuse, requireReady: refuse }, claims);

  poller.start([lane.queue]);
  poller.look(lane);
  for (let round = 0; round < 20; round++) await nextLoop();
  poller.stop();
  claims.onModuleDestroy();
  expect(await store.timers.claim(lane, 10, Date.now())).toHaveLength(4);
  await store.close();
});
