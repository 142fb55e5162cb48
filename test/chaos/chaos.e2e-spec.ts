import { describeWith } from '@test/support/tools';
import { report } from './report';
import { runChaos } from './run-chaos';

describeWith('redis', 'postgres')('a short run of `npm run chaos`', () => {
  it('runs no command twice, loses none, misreports none, and leaves none hanging', async () => {
    // This seed has every kind of fault, and kills a gateway, a worker and PostgreSQL.
    const result = await runChaos({ seed: 103, faults: 7, agents: 12, meanGapMs: 700, longestMs: 2000 });
    expect(report(result).offences).toBe('');

    // The effects of each kind of command were really seen.
    for (const action of ['lab make', 'exo create_note', 'twitter post']) {
      expect(result.commands.some(({ line, runs }) => line.startsWith(action) && runs === 1)).toBe(true);
    }
  }, 240_000);
});
