import { Settings } from '@world/config';
import { builtInEnvironments } from '..';
import { createShell } from './shell.environment';

it('is absent with SHELL_SANDBOX=off', () => {
  const hasShell = (variables) =>
    builtInEnvironments(new Settings(variables), {}).some(({ name }) => name === 'shell');
  expect([hasShell({}), hasShell({ SHELL_SANDBOX: 'off' })]).toEqual([true, false]);
});

it('refuses a NUL, which bash cannot be given', () => {
  const [run] = createShell(new Settings({}), {}).commands;
  expect(run.validate({ text: 'rm a\0b', flags: {} })).toContain('NUL');
});

it('tells the doctor why bubblewrap cannot run', async () => {
  const environment = jest.replaceProperty(process, 'env', { PATH: '' });
  const check = (SHELL_SANDBOX) => createShell(new Settings({ SHELL_SANDBOX }), {}).check();
  const checks = [...(await check('auto')), ...(await check('bubblewrap'))];
  environment.restore();
  expect(checks).toMatchObject([
    { state: 'ok', detail: expect.stringMatching(/^virtual.+bwrap is not on the PATH/) },
    { state: 'failing', detail: expect.stringContaining('bwrap is not on the PATH') },
  ]);
});
