import { createInterface } from 'node:readline';
import { connect } from '../connect';
import { printError } from '../output/print';
import type { KnownCommand } from './complete';
import { Draft } from './draft';
import { Prompt } from './prompt';
import { isExit, Session } from './session';

const CANCELLED =
  'Interrupted. If the command changes something, it runs on: see "jobs list" and "jobs cancel".';

/** Converses with the gateway until the input ends, and gives the exit code. */
export async function openTerminal(agent?: string): Promise<number> {
  const gateway = connect('agent');
  const session = new Session(gateway, agent);
  const listCommands = async () =>
    (await gateway.request<{ data: KnownCommand[] }>('get', '/v1/commands')).data;
  let known = await listCommands();
  if (!process.stdin.isTTY || !process.stdout.isTTY) return runScript(session);

  console.log(`World Interface at ${gateway.url}. Type help to begin; Tab completes, Ctrl-D leaves.`);
  const prompt = new Prompt(agent ?? 'world', () => known);
  for await (const command of prompt) {
    if (isExit(command)) break;
    const cancel = new AbortController();
    prompt.onInterrupt = () => cancel.abort();
    await session
      .send(command, cancel.signal)
      .catch((error: unknown) => printError(cancel.signal.aborted ? CANCELLED : error));
    prompt.onInterrupt = undefined;
    console.log();
    // Plugins, mounted servers and the key's policy may have changed.
    listCommands().then(
      (commands) => (known = commands),
      () => {},
    );
  }
  return 0;
}

/** As in a shell, every command runs and the last one gives the exit code. */
async function runScript(session: Session): Promise<number> {
  let exitCode = 0;
  for await (const command of pipedCommands()) {
    if (isExit(command)) break;
    if (command.trim() && !/^\s*#/.test(command)) exitCode = await session.send(command);
  }
  process.stdin.destroy();
  return exitCode;
}

async function* pipedCommands(): AsyncGenerator<string> {
  const draft = new Draft();
  for await (const line of createInterface({ input: process.stdin, crlfDelay: Infinity })) {
    yield draft.add(line) ?? '';
  }
  yield draft.take();
}
