import { describeWith } from '@test/support/tools';
import { report } from './report';
import { runChaos } from './run-chaos';

describeWith('redis', 'postgres')('a short run of `npm run chaos`', () => {
  it('runs no command twice, loses none, misreports none, and leaves none hanging', async () => {
    // This seed has every kind of fault: it kills a gateway and a worker, restarts PostgreSQL and empties Redis.
    const result = await runChaos({ seed: 2449, faults: 6, agents: 12, runsAtOnce: 1, longestMs: 2000 });
    expect(report(result).offences).toBe('');
  }, 240_000);
});
