import fc from 'fast-check';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { DepthGauge } from './depth-gauge';

async function turns(count) {
  while (count-- > 0) await nextTurn();
}

describe('the depth gauge', () => {
  it('admits exactly as many jobs as fit, however their adding and its readings overlap', async () => {
    const delay = fc.nat(5);
    const jobs = fc.array(fc.record({ arrives: delay, lands: delay, isConfirmed: delay }), { maxLength: 12 });
    const property = fc.asyncProperty(fc.integer({ min: 1, max: 8 }), jobs, async (maxDepth, jobs) => {
      let depth = 0;
      const gauge = new DepthGauge(maxDepth, () => nextTurn(depth));
      // A worker has taken an earlier job, so the last reading runs out before the queue is full.
      await gauge.reserve();
      gauge.release();
      await Promise.all(
        jobs.map(async ({ arrives, lands, isConfirmed }) => {
          await turns(arrives);
          if (!(await gauge.reserve())) return;
          await turns(lands);
          depth++;
          await turns(isConfirmed);
          gauge.release();
        }),
      );
      expect(depth).toBe(Math.min(maxDepth, jobs.length));
    });
    await fc.assert(property, { seed: 1, numRuns: 500 });
  });
});
