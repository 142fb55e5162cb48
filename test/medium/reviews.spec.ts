import { CommandError } from '@world/sdk';
import { createKey } from '@test/support/lab-world';
import { useTestOs } from '@test/support/test-os';

const start = useTestOs();

describe.each([false, true])('a command with a review, quick: %s', (quick) => {
  async function startGate(rules = { approve: ['gate open'] }) {
    const seen = { reviews: 0, states: [] };
    const open = {
      name: 'open',
      summary: 'open',
      effect: 'risky',
      quick,
      text: { name: 'gate' },
      async review({ text }, { files }) {
        seen.reviews++;
        if (text === 'missing') throw new CommandError('There is no such gate.');
        if (text === 'scribbled') await files.write('note', []);
        return { preview: `The ${text} gate is shut.`, state: `state ${seen.reviews}` };
      },
      run: (_input, { approvedState }) => `Opened, ${seen.states.push(approvedState)}.`,
    };
    const os = await start({ plugins: [{ name: 'gate', summary: 'gates', commands: [open] }] });
    const key = await createKey(os, 'careful', rules);
    const list = async (name) => (await os.admin('GET', `/admin/${name}`)).body.data;
    return { os, seen, list, run: (line, options) => os.run(line, { key, ...options }) };
  }

  it('shows its preview, runs with its state, and is reviewed and audited once', async () => {
    const { os, seen, list, run } = await startGate();
    const send = () => run('gate open east', { headers: { 'Idempotency-Key': 'once' } });
    const [{ job }] = (await send()).commands;
    expect((await send()).commands).toMatchObject([{ job, replayed: true }]);
    expect(await list('approvals')).toMatchObject([
      { command: 'gate open east', preview: 'The east gate is shut.' },
    ]);

    await os.admin('POST', `/admin/approvals/${job}/approve`);
    await os.idle();
    expect(seen).toEqual({ reviews: 1, states: ['state 1'] });
    expect((await list('audit')).filter(({ ran }) => ran.includes('gate'))).toMatchObject([{ status: 'ok' }]);
  });

  it.each([
    ['missing', 'There is no such gate.'],
    ['scribbled', 'only reads'],
  ])('asks no operator if the review fails: %s', async (gate, reason) => {
    const { seen, list, run } = await startGate();
    expect(await run(`gate open ${gate}`)).toMatchObject({
      status: 'error',
      screen: expect.stringContaining(reason),
    });
    expect([await list('approvals'), seen.states]).toEqual([[], []]);
  });

  it('is not reviewed where it needs no approval', async () => {
    const { seen, run } = await startGate({});
    await run('gate open east');
    expect(seen).toEqual({ reviews: 0, states: [undefined] });
  });
});
