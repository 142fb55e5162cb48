import { defineCommand, getCommandNames, getNetworkCommandNames, type Command } from 'just-bash';
import { WORLD } from '../sandbox';
import { asStdout, mendText } from './bytes';
import type { HostLink } from './host-link';
import { inputOf } from './input';
import type { Task } from './task';

/** A builtin of bash that just-bash names, but does not have. */
const JOBS = 'jobs';

/** The OS's commands as programs: `world`, and each environment whose name is free. Builtins come first anyway. */
export function osPrograms({ programs, command }: Task, host: HostLink, ours: Command[]): Command[] {
  const taken = new Set([
    WORLD,
    JOBS,
    ...getCommandNames(),
    ...getNetworkCommandNames(),
    ...ours.map(({ name }) => name),
  ]);
  return [WORLD, ...programs.filter((name) => !taken.has(name))].map((name) =>
    defineCommand(name, async (args, context) => {
      const words = args.map((word) => mendText(word, command));
      const call = { argv: name === WORLD ? words : [name, ...words], cwd: context.cwd };
      const { stdout, ...rest } = await host.runProgram(call, () => inputOf(context), context.signal);
      return { ...rest, ...asStdout(stdout) };
    }),
  );
}
