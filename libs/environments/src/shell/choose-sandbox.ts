import { Logger } from '@nestjs/common';
import { messageOf } from '@world/common';
import { StartupError, type Settings } from '@world/config';
import type { Check } from '@world/sdk';
import { BubblewrapSandbox } from './bubblewrap/bubblewrap.sandbox';
import type { Sandbox } from './sandbox';
import { FALLBACK, NO_ROUTE, SANDBOX_CHECK } from './sandbox-report';
import { VirtualSandbox } from './virtual/virtual.sandbox';

const ADVICE = 'It needs Linux, bubblewrap 0.8 or later, util-linux and user namespaces: see docs/shell.md.';

interface Choice {
  sandbox: Sandbox;
  /** Which it is and why, for the operator. */
  reason: string;
  /** Why bubblewrap was passed over, if it was tried. */
  obstacle?: string;
}

/** The sandbox for a worker. Its description, and the log, tell of anything that is not as the settings ask. */
export async function chooseSandbox(settings: Settings): Promise<{ sandbox: Sandbox }> {
  const { sandbox, reason, obstacle } = await choose(settings);
  const logger = new Logger('Shell');
  let { description } = sandbox;
  if (obstacle) {
    logger.warn(`The sandbox is ${reason}`);
    // Agents read this, and bubblewrap's first sentence is the cause.
    description += ` ${FALLBACK} (${obstacle.split(/\.\s|\n/)[0]}).`;
  }
  if (lacksRoute(settings)) {
    logger.warn(NO_ROUTE);
    description += ` ${NO_ROUTE}`;
  }
  return { sandbox: Object.defineProperty(sandbox, 'description', { value: description }) };
}

export async function checkSandbox(settings: Settings): Promise<Check> {
  try {
    const { sandbox, reason } = await choose(settings);
    await sandbox.close();
    return { subject: SANDBOX_CHECK, state: 'ok', detail: reason };
  } catch (error) {
    return { subject: SANDBOX_CHECK, state: 'failing', detail: messageOf(error) };
  }
}

async function choose(settings: Settings): Promise<Choice> {
  if (settings.shell.sandbox === 'virtual') {
    return { sandbox: new VirtualSandbox(settings), reason: 'virtual, as SHELL_SANDBOX asks' };
  }
  try {
    return { sandbox: await BubblewrapSandbox.open(settings), reason: 'bubblewrap' };
  } catch (cause) {
    const obstacle = messageOf(cause).replace(/^The sandbox did not start: /, '');
    const problem = `bubblewrap cannot run here (${obstacle}). ${ADVICE}`;
    if (settings.shell.sandbox !== 'auto') {
      throw new StartupError(`SHELL_SANDBOX asks for bubblewrap, but ${problem}`, { cause });
    }
    const reason = `virtual, as a fallback, since ${problem}`;
    return { sandbox: new VirtualSandbox(settings), reason, obstacle };
  }
}

function lacksRoute({ shell }: Settings): boolean {
  return shell.allowHosts.length > 0 && shell.workerRoute === 'none';
}
