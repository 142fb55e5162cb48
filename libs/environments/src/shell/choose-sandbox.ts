import { StartupError, type Settings } from '@world/config';
import type { Check } from '@world/sdk';
import { BubblewrapSandbox } from './bubblewrap/bubblewrap.sandbox';
import type { Sandbox } from './sandbox';
import { VirtualSandbox } from './virtual/virtual.sandbox';

const ADVICE = 'It needs Linux, bubblewrap 0.8 or later, util-linux and user namespaces: see docs/shell.md.';

interface Choice {
  sandbox: Sandbox;
  /** Which it is and why, for the operator. */
  reason: string;
}

export async function chooseSandbox(settings: Settings): Promise<Choice> {
  const virtual = (why: string) => ({ sandbox: new VirtualSandbox(settings), reason: `virtual, ${why}` });
  if (settings.shell.sandbox === 'virtual') return virtual('as SHELL_SANDBOX asks');
  try {
    return { sandbox: await BubblewrapSandbox.open(settings), reason: 'bubblewrap' };
  } catch (cause) {
    const problem = `bubblewrap cannot run here (${(cause as Error).message}). ${ADVICE}`;
    if (settings.shell.sandbox === 'auto') return virtual(`since ${problem}`);
    throw new StartupError(`SHELL_SANDBOX asks for bubblewrap, but ${problem}`, { cause });
  }
}

export async function checkSandbox(settings: Settings): Promise<Check> {
  const subject = 'shell sandbox';
  try {
    const { sandbox, reason } = await chooseSandbox(settings);
    await sandbox.close();
    return { subject, state: 'ok', detail: reason };
  } catch (error) {
    return { subject, state: 'failing', detail: (error as Error).message };
  }
}
