import { useLabWorld } from '@test/support/lab-world';
import { addOperator, bearer, call, signIn } from '@test/support/operators';
import { describeWith } from '@test/support/tools';

describeWith('redis', 'postgres')('operators, on the team stack', () => {
  const t = useLabWorld({ team: true });
  const cli = (args, env) => t.world.cli(args, env).exited;

  it('are added, signed in and removed from the command line', async () => {
    expect((await cli(['audit'])).stdout).toMatch(/TOKENS +COMMAND/);
    const token = (await cli(['operators', 'add', 'night-shift', '--role', 'approver'])).stdout.trim();
    const theirs = { WORLD_ADMIN_KEY: token };
    expect((await cli(['operators'], theirs)).stdout).toMatch(/^night-shift +approver +\d{4}-/m);
    expect((await cli(['audit'], theirs)).stdout).toMatch(/TOKENS +OPERATOR +COMMAND/);
    expect(await cli(['pause'], theirs)).toMatchObject({
      code: 1,
      stderr: 'This takes the role admin, and night-shift has the role approver.\n',
    });

    const [, code] = /^http:\S+\/console\/#code=(\w+)\n$/.exec((await cli(['console'], theirs)).stdout);
    const session = await signIn(t.world, code);
    const replies = () =>
      Promise.all(t.world.gateways.map((each) => call(each, 'GET', '/admin/session', session)));
    expect((await replies()).map(({ body }) => body.name)).toEqual(['night-shift', 'night-shift']);
    await cli(['operators', 'remove', 'night-shift']);
    expect((await replies()).map(({ status }) => status)).toEqual([401, 401]);
  });

  it("are named in the log, which leaves out the console's polling", async () => {
    const [gateway] = t.world.gateways;
    const token = await addOperator(t.world, 'logged', 'viewer');
    const session = await signIn(t.world, token);
    await call(gateway, 'GET', '/admin/keys', { ...session, 'x-request-id': 'polled' });
    await call(gateway, 'GET', '/admin/keys', { ...bearer(token), 'x-request-id': 'asked' });
    await call(gateway, 'GET', '/admin/runs/none', { ...session, 'x-request-id': 'failed' });
    await gateway.waitFor(/"requestId":"asked".*"operator":"logged"/);
    await gateway.waitFor(/"requestId":"failed".*"operator":"logged"/);
    expect(gateway.stdout).not.toContain('"polled"');
  });
});
